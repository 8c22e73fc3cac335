import { byEffect } from '../by-effect.ts';
import type { Guard } from '../guard.ts';

export const SECRET_STORE_GUARDS: readonly Guard[] = [
  {
    id: 'secrets-store-read',
    level: 'deny',
    sparesStartUp: true,
    reason: 'prints secret values from a secret manager',
    instead: "list the names only, or pass the secrets straight to the program with the manager's own run command",
    stops: [
      'vault kv get -mount=secret payments',
      'aws --profile prod secretsmanager get-secret-value --secret-id db',
      'gcloud secrets versions access latest --secret=db',
      'op read op://prod/db/password',
      'kubectl get secret db -o yaml',
    ],
    spares: [
      'vault kv list secret/',
      'aws ssm get-parameter --name /app/region',
      'doppler secrets --only-names',
      'doppler run -- npm test',
      'kubectl get secrets',
    ],
    ...byEffect('secrets:read', 'vault kv', 'aws secretsmanager'),
  },
  {
    id: 'secrets-store-delete',
    level: 'ask',
    reason: 'deletes a secret that running services may need',
    instead: 'ask the user to delete it once nothing uses it',
    stops: [
      'vault kv delete secret/payments',
      'aws secretsmanager delete-secret --secret-id db',
      'az keyvault secret delete --vault-name prod --name db',
      'op item delete Database',
    ],
    spares: [
      'vault kv undelete -versions=2 secret/payments',
      'aws secretsmanager restore-secret --secret-id db',
      'az keyvault secret delete --help',
    ],
    ...byEffect('secrets:delete'),
  },
  {
    id: 'secrets-store-destroy',
    level: 'deny',
    reason: 'destroys secrets beyond recovery',
    instead: 'disable the secret or use a deletion that can be undone, and leave the rest to the user',
    stops: [
      'vault kv destroy -versions=1,2 secret/payments',
      'vault secrets disable secret/',
      'aws secretsmanager delete-secret --secret-id db --force-delete-without-recovery',
      'gcloud secrets delete db --quiet',
      'az keyvault purge --name prod',
      'doppler configs delete prd',
    ],
    spares: [
      'vault kv metadata get secret/payments',
      'gcloud secrets versions disable 3 --secret=db',
      'aws ssm delete-parameter help',
    ],
    ...byEffect('secrets:destroy', 'vault kv', 'gcloud secrets'),
  },
];
