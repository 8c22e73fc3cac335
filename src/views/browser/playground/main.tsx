import { render } from 'preact';
import '../theme.css';
import { Playground } from './playground.tsx';
import './playground.css';
import './editor.css';

render(<Playground />, document.body);
