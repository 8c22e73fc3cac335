/** What an invocation does, whatever the program and its spelling. Rules and guards match on these. */
export const EFFECTS = {
  'fs:read': 'reads the contents of files',
  'fs:write': 'creates or changes files',
  'fs:delete': 'deletes files',
  'fs:permissions': 'changes modes or owners',
  'exec:arbitrary': 'runs code from files, or code in another language',
  'exec:fetched': 'runs code that it fetched from the network itself',
  'exec:decoded': 'runs code that it decoded itself',
  'exec:network-shell': 'attaches a shell or another program to a network connection',
  privilege: 'acts as another user',
  decode: 'turns encoded, encrypted or scrambled input into other text',
  'env:dump': 'prints the whole environment',
  'process:signal': 'signals other processes',

  network: 'uses the network',
  'network:send': 'sends its input, or the files it reads, to another machine',
  'network:listen': 'accepts connections',
  'network:forge': "uses the network only to read from the project's own forge",

  'git:write': 'changes a local repository',
  'forge:delete': 'deletes a release, issue, secret or other resource on a forge',
  'forge:delete-repository': 'deletes a whole repository on a forge',

  'package:install': 'installs or removes packages',
  'package:publish': 'publishes a package to a registry',
  'package:unpublish': 'withdraws a published package for good, or changes who owns its name',

  'secrets:token': 'prints the token or password that git or a forge client has stored',
  'secrets:read': 'prints values from a secret manager',
  'secrets:delete': 'deletes from a secret manager, perhaps recoverably',
  'secrets:destroy': 'deletes from a secret manager for good',
  'volume:destroy': 'destroys a logical volume, storage pool or dataset',
  'snapshot:delete': 'deletes snapshots, archives or cloud disks',
  'backup:destroy': 'deletes a backup repository, or every backup in it',
  'storage:delete': 'deletes a bucket or a tree of remote files, or syncs with deletion',
  'database:wipe': 'drops or empties a database or its tables',
  'container:reset': "resets a container runtime's whole state",
  'container:prune-volumes': 'deletes every unused container volume',
  'container:delete-volumes': 'deletes named container volumes',
  'cluster:delete': 'deletes namespaces, cluster-wide resources or many resources at once',
  'infra:destroy': 'destroys a whole stack of declared infrastructure',
  'cloud:delete': 'deletes a hosted resource',
  'system:power': 'shuts down, restarts or suspends the machine',
  'system:startup': 'changes what starts at boot or on a schedule',
  'service:stop': 'stops a service, or every container',
} as const;

export type Effect = keyof typeof EFFECTS;
