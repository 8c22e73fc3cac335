import { byEffect } from './by-effect.ts';
import type { Guard } from './guard.ts';

export const REGISTRY_GUARDS: readonly Guard[] = [
  {
    id: 'registry-publish',
    level: 'ask',
    reason: 'publishes a package, and a released version can never be replaced',
    instead: 'check it with --dry-run or a local pack, and leave the release to a person or to CI',
    stops: [
      'npm publish',
      'pnpm --filter web publish --no-git-checks',
      'yarn npm publish',
      'npm publish --dry-run=false',
      'cargo +nightly publish',
      'python3 -m twine upload dist/*',
      'uv publish',
      'gem push app-1.0.0.gem',
      'dotnet nuget push App.nupkg',
    ],
    spares: [
      'npm publish --dry-run',
      'npm pack',
      'cargo publish -n',
      'twine check dist/*',
      'dotnet publish -c Release',
      'gradle publishToMavenLocal',
    ],
    ...byEffect('package:publish'),
  },
  {
    id: 'registry-unpublish',
    level: 'deny',
    reason: 'withdraws a published package that others may depend on, or changes who owns its name',
    instead: 'deprecate the version and publish a fixed one; leave changes of owner to a person',
    stops: [
      'npm unpublish app@1.0.0',
      'npm --registry https://registry.example.com unpub app --force',
      'npm owner rm alice app',
      'gem yank app -v 1.0.0',
      'gem owner app --add bob@example.com',
      'cargo owner --remove alice app',
    ],
    spares: [
      'npm unpublish app@1.0.0 --dry-run',
      'npm deprecate app@1.0.0 "use 1.0.1"',
      'npm owner ls app',
      'cargo owner --list app',
      'cargo yank --version 1.0.0 app',
    ],
    ...byEffect('package:unpublish'),
  },
];
