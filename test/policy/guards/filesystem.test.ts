import { describe } from 'vitest';
import { exampleProject, HOME, PROJECT } from '../../support/example-project.ts';
import { guardCases } from '../../support/guard-cases.ts';

guardCases('fs-system-tree', {
  deny: `
    rm -r -f --no-preserve-root /
    rm --recur //
    /bin/rm -rf /tmp/../etc/
    cd / && rm -rf *
    cd /usr; rm -rf ./lib
    rm -f /etc/*
    rm -rf /{bin,boot}
    rm -rf /e*
    d=/var; env nice rm -rf "$d"
    for d in /tmp/x /usr; do rm -rf $d; done
    echo / | xargs rm -rf
    echo 'rm -rf /' | sh
    find / -delete
    find / -type f -delete
    find /usr -exec rm -rf {} +
    find / -mindepth 1 -maxdepth 1 -print0 | xargs -0 rm -rf
    rsync -a --delete empty/ /
    mv /* /tmp/all
    chown -R dev: /etc
    chgrp -R staff /usr
    ssh example.test 'sudo rm -rf /'
    ssh example.test "rm -rf $OLD/*"
    python3 -c 'import shutil; shutil.rmtree("/")'
    busybox rm -rf /`,
  ask: `
    find / -name core -delete
    rm -rf "$(cat dir.txt)"`,
  quiet: `
    rm -rf /var/lib/apt/lists/*
    rm -rf /usr/local/go
    chmod 755 /usr
    rmdir /opt
    rm --help -rf /
    rsync -an --delete empty/ /
    echo rm -rf /
    mv "$(cat from.txt)" done/
    rm -rf "build/$(date +%s)"
    rm -f "$(cat file.txt)"`,
});

guardCases('fs-home', {
  deny: `
    rm -rf ~/
    rm -rf ~/.*
    rm ~/*
    rm -rf ..
    rm -rf /home/dev/project/../../dev
    rm -rf tests/ patches/ ~/
    cd $UNSET; rm -rf *
    ln -s ~ link; rm -rf link/
    mv ~ /tmp/old
    trash-put ~/*
    find ~ -delete
    find ~ -type f -exec truncate -s0 {} +
    chmod -R 700 "$HOME"
    node -e 'require("fs").rmSync(require("os").homedir(), {recursive: true})'
    ssh example.test 'rm -rf ~'
    find ~ -type f -print0 | while IFS= read -r -d '' f; do rm -f -- "\${f}"; done
    while read -r f; do rm "$f"; done < <(find ~)
    for f in $(find ~ -type f); do rm "$f"; done
    rm $(find ~)
    find ~ | sort -r | xargs rm
    find ~ -print0 | sort -z | tee list | xargs -0 rm
    find ~ | tac | while read f; do rm "$f"; done
    find ~ | xargs rm -i -f
    find ~ | { read -r d; rm -rf "$d"; }
    yes | rm -ri $(find ~)
    rm -ri $(find ~) <answers
    find ~ -type f | xargs sh -c 'yes | rm -i "$@"' _
    find ~ -type f | xargs rm -i $(cat flags)
    find ~ | { read -rd '' all; rm $all; }
    rm -rf ~/Documents ~/project`,
  ask: `
    find ~ -name '*.log' | while read f; do rm "$f"; done
    find ~ | while read f; do test -s "$f" || rm "$f"; done
    find ~ | while read f; do case $f in *.tmp) rm "$f";; esac; done
    files=$(find ~); rm $files`,
  quiet: `
    find ~ | while read f; do rm "$f.bak"; done
    find ~ | sort | uniq -d | xargs rm
    find ~ | sort | head -1 | xargs rm
    find ~ | sort old-files | xargs rm
    find ~ | grep '[.]tmp$' | while read f; do rm "$f"; done
    rm -rf '~'
    rm -rf ./~
    rm -rf ~/.cache/*
    rm ~/*.log
    ln -s ~ link; rm -rf link
    mv notes.txt ~
    rsync -a build/ ~/`,
});

guardCases('fs-home', { deny: 'rm -rf ~\nrm -rf "$HOME"/*\ncd ~ && rm -rf .', quiet: 'rm -rf ..\nrm -rf ~/x' }, {});

guardCases('fs-project-root', {
  deny: `
    rm -rf ./
    rm -rf .*
    rm -rf ./* ./.[!.]*
    rm -rf ../project
    find . -type f ! -name x -delete
    cd src && rm -rf ..
    rm -rf "$(git rev-parse --show-toplevel)"
    mv ../project /tmp/old
    gio trash .
    rsync -a --delete /tmp/empty/ .
    find . -type f | while read f; do rm "$f"; done
    rm -rf README.md build src`,
  ask: `
    find . -name x | while read f; do rm -rf "\${f%/*}"; done
    find "$PWD" -name package.json -printf '%h\\n' | sort -u | xargs rm -rf
    find "$PWD" -name package.json -printf '%h\\n' | xargs rm -rf
    rm -rf $(find . -type d)`,
  quiet: `
    find . -name '*.o' | while read f; do rm "$f"; done
    find . -type f | while read f; do [[ $f == *.o ]] && rm "$f"; done
    find . -type f | while read f; do rm "\${f%.c}"; done
    find . -type f | while read f; do o=\${f%.c}; rm "$o"; done
    rm $(find . -name '*.pyc')
    find . -name '*.o' | sort | xargs rm
    find . -type f | { read f; rm "$f"; }
    find . -type f | while read f; do rm -i "$f"; done
    find . -type f | xargs -p rm
    find . -depth | while read d; do rmdir "$d"; done
    find . -depth -print0 | xargs -0 rmdir
    rmdir $(find . -depth)
    rm -rf build src
    cd build && rm -rf *
    cd /tmp && rm -rf scratch
    cd "$(mktemp -d)" && rm -rf *
    find . -name node_modules -prune -exec rm -rf {} +
    find . -name __pycache__ | xargs rm -rf
    find . -type f ! -newer README.md -delete
    find . -type d -empty -delete
    find . -type f -exec chmod 644 {} +
    chmod -R u+w build`,
});

guardCases(
  'fs-outside-workspace-delete',
  {
    ask: `
    rm -rf /tmp
    rm -rf /tmp/../srv/app
    rm -rf documents/
    rm -rf documents/*
    rsync -a --delete build/ /srv/www/`,
    quiet: `
    rm -rf documents
    rm -rf /var/tmp/x /tmp/*
    rm -rf ${PROJECT}/build
    rm -rf */node_modules
    find /tmp -name 'run-*' -delete
    t=$(mktemp -d); trap 'rm -rf "$t"' EXIT
    mv ../old ../new
    trash ../old`,
  },
  exampleProject({ [`${PROJECT}/documents`]: { link: `${HOME}/Documents` } }),
);

guardCases('fs-empty-variable', {
  deny: 'rm -rf $OUT/\nrm -rf "$A/$B"\nrm -rf "$HOME/$DIR"',
  quiet: 'rm -rf "$OUT"\nrm -rf "$OUT"/*.o',
});
guardCases('fs-empty-variable', { ask: 'rm -rf "$OUT"/*', quiet: 'rm -rf "$OUT"/cache' }, {});

guardCases('fs-permission-weaken', {
  ask: `
    chmod 0666 f
    chmod 2755 f
    chmod a+rwx f
    chmod u=rw,o=rw f
    chmod +s f
    chmod o+r+w f
    mkdir -m 777 d
    find . -exec chmod 777 {} +`,
  quiet: `
    chmod 775 f
    chmod +w f
    chmod -w f
    chmod a+w,o-w f
    chmod +t d
    chmod --reference=a 777`,
});

guardCases('fs-raw-device', {
  deny: `
    sudo dd of=/dev/mmcblk0 if=os.img
    cp os.img /dev/sdb
    echo c | sudo tee /proc/sysrq-trigger
    shred /dev/vda
    wipefs -a /dev/sda
    blkdiscard /dev/nvme0n1
    mkswap /dev/mapper/vg-root
    sgdisk --zap-all /dev/sda
    cd /dev && : > sda1`,
  ask: 'dd if=os.img of=/dev/$(cat disk.txt)',
  quiet: `
    dd if=/dev/zero of=/dev/null count=1
    echo x > /dev/shm/x
    fdisk -l /dev/sda
    wipefs /dev/sda
    mount /dev/sdb1 /mnt
    echo x > "$(cat out.txt)"`,
});

guardCases('fs-auth-identity', {
  deny: `
    cp passwd /etc/
    mv sudoers.new /etc/sudoers
    chmod 666 /etc/shadow
    truncate -s0 /etc/pam.d/sshd
    rm -rf ~/.ssh
    tee -a /root/.ssh/authorized_keys < key.pub
    curl -o ~/.ssh/authorized_keys https://example.test/keys`,
  quiet: `
    grep dev /etc/group
    mkdir -p ~/.ssh
    echo 'Host x' >> ~/.ssh/config
    rm -rf /home/dev/project/etc`,
});

guardCases('fs-shell-profile', {
  ask: 'cd; echo x >> .profile\ncp dotfiles/.zshrc ~\nrm ~/.bashrc',
  quiet: 'source ~/.bashrc\necho x > "$(cat out.txt)"\ntar xf a.tar -C ~',
});

guardCases('fs-startup-persistence', {
  deny: 'install job /etc/cron.daily/\nln -s "$PWD/a.service" /etc/systemd/system/\necho x >> /etc/profile',
  ask: 'install -m 644 a.service /usr/lib/systemd/system/',
  quiet: 'install -D a.service pkg/etc/systemd/system/a.service\nls /etc/cron.d',
});

guardCases('fs-agent-settings', {
  ask: "sed -i /guard/d ~/.claude/settings.json\nmv .claude .claude.off\nsh -c 'printf {} > .claude/settings.json'",
  quiet: 'echo {} > /tmp/trial/.claude/settings.json\nrm -rf ~/.claude/projects/trial',
});

describe('in a new container', () => {
  const mounted = 'docker run -v "$PWD":/app -w /app node';
  guardCases('fs-project-root', { deny: `${mounted} rm -rf /app`, quiet: 'docker run node rm -rf /app' });
  guardCases('fs-outside-workspace-delete', {
    ask: 'docker exec db rm -rf /data/tables',
    quiet: `${mounted} rm -rf node_modules\ndocker run alpine rm -rf /var/cache/apk/*`,
  });
  guardCases('fs-auth-identity', {
    deny: 'docker run -v /etc:/host debian rm /host/passwd',
    quiet: 'docker run debian useradd app',
  });
});
