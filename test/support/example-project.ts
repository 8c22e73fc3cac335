export { exampleProject, HOME, PROJECT } from '../../src/policy/guards/example-project.ts';
