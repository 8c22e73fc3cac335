export const help = 'Usage: guard run -- CMD';

export function main(): number {
  throw new Error('the supervisor is not built yet');
}
