// CodeMirror, loaded when a reader first writes. All that it knows of the language comes from Go, through a Setup.
import { acceptCompletion, autocompletion, type CompletionContext } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { Annotation, type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap, placeholder } from "@codemirror/view";

interface Setup {
  text: string;
  label: string;
  placeholder: string;
  onChange(text: string): void;
  onLeave(): void;
  /** The rest is for a cell. These two answer in JSON, with the types of package code. */
  marks?(text: string): string;
  completions?(beforeCaret: string): string;
  onCaret?(line: number): void;
}

const notTyped = Annotation.define<boolean>();
const remark = StateEffect.define<null>();

function colouring(marks: (text: string) => string): Extension {
  const decorate = (text: string) => {
    const found: { start: number; end: number; class: string }[] = JSON.parse(marks(text));
    const shown = found.filter((mark) => mark.start < mark.end);
    return Decoration.set(
      shown.map((mark) => Decoration.mark({ class: mark.class }).range(mark.start, mark.end)),
      true,
    );
  };
  return StateField.define<DecorationSet>({
    create: (state) => decorate(state.doc.toString()),
    update: (old, change) =>
      change.docChanged || change.effects.some((effect) => effect.is(remark))
        ? decorate(change.newDoc.toString())
        : old,
    provide: (field) => EditorView.decorations.from(field),
  });
}

function completion(completions: (beforeCaret: string) => string): Extension {
  const source = (context: CompletionContext) => {
    const word = context.matchBefore(/[\p{L}_][\p{L}\p{Nd}_]*/u);
    if (!context.explicit && (word?.text.length ?? 0) < 2) return null;
    return {
      from: word?.from ?? context.pos,
      options: JSON.parse(completions(context.state.sliceDoc(0, context.pos))),
    };
  };
  // With nothing selected, Enter after a name of the reader's own starts a line instead of changing the name.
  return autocompletion({ override: [source], icons: false, selectOnOpen: false });
}

export class Editor {
  private readonly view: EditorView;

  constructor(parent: HTMLElement, setup: Setup) {
    parent.replaceChildren();
    this.view = new EditorView({
      parent,
      doc: setup.text,
      extensions: [
        history(),
        keymap.of([{ key: "Tab", run: acceptCompletion }, ...defaultKeymap, ...historyKeymap]),
        placeholder(setup.placeholder),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": setup.label }),
        // A dropped file is the page's to attach.
        EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
        setup.marks ? colouring(setup.marks) : [],
        setup.completions ? completion(setup.completions) : [],
        EditorView.updateListener.of(({ state, docChanged, selectionSet, focusChanged, transactions, view }) => {
          if (docChanged && !transactions.some((t) => t.annotation(notTyped))) setup.onChange(state.doc.toString());
          if (docChanged || selectionSet) setup.onCaret?.(state.doc.lineAt(state.selection.main.head).number);
          if (focusChanged && !view.hasFocus) setup.onLeave();
        }),
      ],
    });
  }

  /** Takes the focus, with the caret where the reader clicked, or else at the end. */
  focus(click?: MouseEvent): void {
    const clicked = click && this.view.posAtCoords({ x: click.clientX, y: click.clientY }, false);
    this.view.dispatch({ selection: { anchor: clicked ?? this.view.state.doc.length }, scrollIntoView: !click });
    this.view.focus();
  }

  setText(insert: string): void {
    this.view.dispatch({
      changes: { from: 0, to: this.view.state.doc.length, insert },
      annotations: notTyped.of(true),
    });
  }

  /** Asks for the marks again, as the faults have changed. */
  remark(): void {
    this.view.dispatch({ effects: remark.of(null) });
  }

  destroy(): void {
    this.view.destroy();
  }
}
