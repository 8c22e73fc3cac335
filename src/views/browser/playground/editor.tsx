import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { StreamLanguage, syntaxHighlighting } from '@codemirror/language';
import { json } from '@codemirror/legacy-modes/mode/javascript';
import { shell } from '@codemirror/legacy-modes/mode/shell';
import { toml } from '@codemirror/legacy-modes/mode/toml';
import { type Diagnostic, setDiagnostics } from '@codemirror/lint';
import { Compartment, EditorState, type Text } from '@codemirror/state';
import { Decoration, EditorView, highlightSpecialChars, keymap, lineNumbers } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Span } from '../../../analysis/types.ts';
import type { Fault } from './use-policy.ts';

const LANGUAGES = { shell, toml, json };
const markings = new Compartment();

export interface Mark extends Span {
  readonly className: string;
}

interface Props {
  readonly label: string;
  readonly language: keyof typeof LANGUAGES;
  readonly value: string;
  readonly marks?: readonly Mark[];
  readonly fault?: Fault;
  onChange(value: string): void;
  /** The caret's offset, while the editor has the focus. */
  onCaret?(offset: number | undefined): void;
}

/** Tab is left unbound, so that it moves the focus on. */
export function Editor(props: Props): VNode {
  const { label, language, value, marks, fault } = props;
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView | undefined>(undefined);
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    const editor = new EditorView({
      parent: host.current as HTMLElement,
      doc: latest.current.value,
      extensions: [
        // A carriage return stays a character: it matters to Bash, and to the offsets of spans.
        EditorState.lineSeparator.of('\n'),
        EditorView.contentAttributes.of({ 'aria-label': label }),
        EditorView.lineWrapping,
        EditorView.updateListener.of(({ docChanged, selectionSet, focusChanged, state }) => {
          if (docChanged) latest.current.onChange(state.doc.toString());
          if (selectionSet || focusChanged)
            latest.current.onCaret?.(editor.hasFocus ? state.selection.main.head : undefined);
        }),
        StreamLanguage.define(LANGUAGES[language]),
        syntaxHighlighting(classHighlighter),
        highlightSpecialChars(),
        lineNumbers(),
        history(),
        keymap.of([...defaultKeymap, ...historyKeymap]),
        markings.of([]),
      ],
    });
    view.current = editor;
    return (): void => editor.destroy();
  }, [label, language]);

  useLayoutEffect(() => {
    const editor = view.current as EditorView;
    const { doc } = editor.state;
    if (doc.toString() !== value) editor.dispatch({ changes: { from: 0, to: doc.length, insert: value } });
    const ranges = (marks ?? [])
      .filter(({ start, end }) => start < end && end <= value.length)
      .map(({ start, end, className }) => Decoration.mark({ class: className }).range(start, end));
    editor.dispatch({ effects: markings.reconfigure(EditorView.decorations.of(Decoration.set(ranges, true))) });
    editor.dispatch(setDiagnostics(editor.state, fault ? [diagnosticOf(fault, editor.state.doc)] : []));
  }, [value, marks, fault]);

  return <div class={`editor ${language}`} ref={host} />;
}

function diagnosticOf({ line, message }: Fault, doc: Text): Diagnostic {
  const { from, to } = doc.line(Math.min(line, doc.lines));
  return { from, to, message, severity: 'error' };
}
