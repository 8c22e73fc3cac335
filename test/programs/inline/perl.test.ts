import { describe } from 'vitest';
import { testCode } from './facts.ts';

const perl = (rows) => testCode(['perl', '-e'], rows);

describe('literal commands are runs', () =>
  perl([
    ['system("ls -l") == 0 or die "no: $!"', 'sh: ls -l'],
    ['system "git", "status"', 'git status'],
    ['my $d = "src"; print `ls $d`, qx{pwd}', 'sh: ls src', 'sh: pwd', 'pwd'],
    ['my @c = ("git", "log"); exec @c', 'git log'],
    ['my @c = qw(git add); push @c, $f; system(@c)', 'git add <words>'],
    ['for my $c ("id", "who") { system $c } print 1', 'sh: id', 'sh: who'],
    ['open(my $f, "-|", "git", "log"); open F, "id |"; open G, "| sort"', 'git log', 'sh: id ', 'sh: sort'],
    ['s/x/`id`/e', 'sh: id'],
    ['print "@{[ `id` ]}"', 'sh: id'],
    ['if (1) { print 1 } else { system("id") }', 'sh: id'],
    ['eval { system("id") }; eval q{system("who")}', 'sh: id', 'sh: who'],
  ]));

describe('computed commands are holes', () =>
  perl([
    ['system(scalar reverse "di")', 'hole'],
    ['$c = "di"; $c =~ tr/di/id/; system $c', 'hole'],
    ['s/(.*)/$1/ee', 'hole'],
    ['print "open', 'hole'],
  ]));

describe('files, effects and scope', () =>
  perl([
    ['use File::Path qw(rmtree); rmtree($ENV{HOME})', 'delete /home/dev -r'],
    ['File::Path::remove_tree("$ENV{HOME}/a")', 'delete /home/dev/a -r'],
    ['unlink "a", "b"; unlink for glob "*.o"', 'delete a', 'delete b', 'delete *.o'],
    ['open F, ">a"; open(G, ">>", "b"); open H, "c"', 'write a', 'edit b', 'read c'],
    ['print "$_=$ENV{$_}\\n" for keys %ENV', 'env:dump'],
    ['use MIME::Base64; eval decode_base64("aWQ=")', 'exec:decoded', 'hole'],
    [
      'use Socket; socket(S, PF_INET, SOCK_STREAM, 6); if (connect(S, $a)) { open(STDIN, ">&S"); exec("/bin/sh -i") }',
      'sh: /bin/sh -i',
      'exec:network-shell',
      'network',
    ],
    ['use DBI;', 'open'],
  ]));

describe('mentions are nothing', () =>
  perl([
    ['print "system(\'id\')"; # system("id")'],
    ['s/`id`/system("x")/g; print if /"unlink/; $x = $y / 2; $h{s} = $#a % 2; y/a-z/A-Z/'],
    ['print <<E;\nsystem("id")\nE\n'],
  ]));
