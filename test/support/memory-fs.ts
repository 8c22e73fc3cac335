export { ELF, memoryFs } from '../../src/programs/memory-fs.ts';
