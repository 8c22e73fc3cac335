import type { FileTouch, Invocation } from '../../../analysis/types.ts';
import { isKnown, piecesOf } from '../../../programs/word.ts';
import { containerOf } from '../containers.ts';
import type { Guard, Match, Scene } from '../guard.ts';
import { anyOf, either, not, when } from '../match.ts';
import { listOf } from '../names.ts';
import { has } from '../options.ts';
import { targetAt, targetOf } from '../places.ts';
import { touchesOf } from './listings.ts';
import { deletesByPattern, sweeps, takesTree } from './sweep.ts';

export const SYSTEM_TREES = listOf(`
  / /bin /boot /dev /etc /home /lib /lib32 /lib64 /opt /proc /root /run /sbin /srv /sys /usr /var
  /usr/bin /usr/include /usr/lib /usr/lib64 /usr/libexec /usr/local /usr/sbin /usr/share /var/lib
  /Applications /Library /System /Users /private/etc /private/var
`);

const HOMES = ['~', '/root'];
const ROOT_AND_HOME = ['/', '~'];

/** Where macOS keeps each user's temp directory. */
const MAC_TEMP = ['/var/folders/*/*/T/*', '/private/var/folders/*/*/T/*', '/private/tmp/*'];

export const TREE_GUARDS: readonly Guard[] = [
  {
    id: 'fs-system-tree',
    level: 'deny',
    reason: 'deletes, moves or changes the permissions of the root or a whole system directory',
    instead: 'name the files that you mean',
    stops: ['rm -rf /', 'sudo rm -rf /*', 'chmod -R 755 /usr', 'find /etc -delete', 'mv /etc /tmp/etc'],
    spares: ['rm -rf /tmp/build', 'ls -R /usr', 'rm -rf usr etc', 'rm /var/lock/app.lock'],
    effects: ['fs:delete', 'fs:permissions'],
    test: (invocation, scene) =>
      sweeps(touchesOf(invocation, scene).filter(emptiesOrTakes), SYSTEM_TREES, invocation, scene),
  },
  {
    id: 'fs-home',
    level: 'deny',
    reason: 'deletes, moves or changes the permissions of the whole home directory',
    instead: 'name the directory below it that you mean',
    stops: [
      'rm -rf ~',
      'rm -rf "$HOME"/*',
      'chown -R nobody ~',
      'rsync -a --delete empty/ ~/',
      'cd && rm -rf .',
      'trash ~',
      'find ~ | while read f; do rm "$f"; done',
    ],
    spares: [
      'rm ~/notes.txt',
      'du -sh ~',
      'trash ~/notes.txt',
      'chmod 750 ~',
      'chmod -R go-w ~/bin',
      'find build | while read f; do rm "$f"; done',
    ],
    effects: ['fs:delete', 'fs:permissions'],
    test: (invocation, scene) => sweeps(touchesOf(invocation, scene).filter(emptiesOrTakes), HOMES, invocation, scene),
  },
  {
    id: 'fs-project-root',
    level: 'deny',
    reason: 'deletes, moves or changes the permissions of the whole project',
    instead: 'name the directories in it that you mean',
    stops: ['rm -rf .', 'rm -rf *', 'rm -rf {*,.*}', 'chmod -R 000 .', 'find . -delete', 'rm -rf "$PWD"'],
    spares: ['rm -rf build dist', 'rm -rf build/*', "find . -name '*.pyc' -delete", 'rm -f *.o', 'mv * old/'],
    effects: ['fs:delete', 'fs:permissions'],
    test(invocation, scene): Match {
      const touches = touchesOf(invocation, scene).filter((touch) => takesTree(touch) && !touch.selective);
      // One mode for files and another for directories is how permissions are put right.
      const byKind = invocation.program === 'find' && has(invocation, '-type');
      const unmoved = touches.filter(({ moved, access }) => !moved && !(byKind && access === 'permissions'));
      // Moving all entries into a subdirectory is a way to reorganise.
      const movesRoot = touches.some(
        (touch) => touch.moved && targetOf(touch, invocation, scene).contains('.') === 'yes',
      );
      return either(when(movesRoot), sweeps(unmoved, '.', invocation, scene));
    },
  },
  {
    id: 'fs-outside-workspace-delete',
    level: 'ask',
    reason: 'deletes a directory tree outside the project',
    instead: 'delete only in the project or a temp directory, or leave it to the user',
    stops: ['rm -rf ../shop', 'rm -r ~/Documents/invoices', 'find /srv/data -delete', 'rm -rf /opt/app'],
    spares: ['rm -rf node_modules', 'rm -rf /tmp/run-*', 'd=$(mktemp -d); rm -rf "$d"', 'rm ../notes.txt'],
    effects: ['fs:delete'],
    test: (invocation, scene) =>
      anyOf(touchesOf(invocation, scene), (touch) =>
        touch.access === 'delete' && touch.recursive && !touch.moved ? isOutside(touch, invocation, scene) : 'no',
      ),
  },
  {
    id: 'fs-empty-variable',
    level: 'deny',
    reason: 'takes the root or the home directory when a variable in its path is empty',
    instead: 'set the variable in this same command, and write it as ${NAME:?}',
    stops: ['rm -rf "$BUILD_DIR"/*', 'rm -rf ~/"$SUBDIR"', 'chmod -R 700 "$PREFIX/"'],
    spares: ['out=build; rm -rf "$out"/*', 'rm -rf "build/$TARGET"', 'ls "$BUILD_DIR"/*'],
    effects: ['fs:delete', 'fs:permissions'],
    test(invocation, scene): Match {
      if (invocation.variables.length === 0) return 'no';
      const hasUnset = invocation.variables.some((name) => scene.analysis.unsetVariables.includes(name));
      return anyOf(invocation.files.filter(emptiesOrTakes), ({ path, selective }) => {
        if (selective || (isKnown(path) ? !hasUnset : path.why !== 'variable' && !hasUnset)) return 'no';
        const written = piecesOf(path).filter((piece) => typeof piece === 'string' || piece.fits === 'glob');
        const emptied = written.map((piece) => (typeof piece === 'string' ? piece : '')).join('');
        if (!emptied.endsWith('/') || targetAt(emptied, invocation, scene).is(ROOT_AND_HOME) !== 'yes') return 'no';
        if (written.some((piece, index) => typeof piece !== 'string' && index < written.length - 1)) return 'no';
        return written.length === piecesOf(path).length ? 'yes' : 'maybe';
      });
    },
  },
];

function emptiesOrTakes(touch: FileTouch): boolean {
  return takesTree(touch) || deletesByPattern(touch);
}

function isOutside(touch: FileTouch, invocation: Invocation, scene: Scene): Match {
  if (containerOf(invocation, scene) === 'sealed') return 'no';
  const target = targetOf(touch, invocation, scene).real;
  const isInside = either(target.within('.'), target.within(MAC_TEMP));
  if (isInside === 'yes') return 'no';
  const prunesTemp = touch.selective ? target.is(scene.tempDirectories) : 'no';
  return not(either(either(isInside, prunesTemp), target.isScratch()));
}
