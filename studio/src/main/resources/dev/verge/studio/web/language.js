import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";
/** @import { CompletionContext, CompletionResult } from "@codemirror/autocomplete" */

const words = (/** @type {string} */ text) => new Set(text.split(/\s+/));

const KEYWORDS = words(`input const let import require output on dense hold linear environment modes machine noise when
  after from context at unit expires never every per run initial var error state region entry exit raise finite assuming
  real int rational bool text event`);
const OPERATORS = words(`G F X WX H O Y U R W S P always globally eventually finally next until release historically once
  prev since not and or implies iff`);
const FUNCTIONS = words(`abs sqrt exp ln log10 sin cos tan atan2 floor ceil min max ago duration age interp belief risk
  violated unknown normal uniform lognormal laplace exponential gamma beta weibull student_t mixture empirical drift`);

/** Colours words. Only the compiler parses the language, and it reports the errors. */
export const highlighting = [
  StreamLanguage.define({
    languageData: { commentTokens: { line: "#" } },
    token(stream) {
      if (stream.match(/#.*/)) return "comment";
      if (stream.match(/"[^"]*"?/)) return "string";
      if (stream.match(/`[^`]*`?/)) return null;
      if (stream.match(/\d*\.?\d+([eE][-+]?\d+)?((ns|us|ms|s|min|h)\b)?|(true|false|inf)\b/)) return "number";
      if (stream.match(/<->|->|<>|\[\]|[&!□◊¬∧∨→↔]/)) return "operator";
      if (!stream.match(/[\p{L}_][\p{L}\d_]*/u)) return (stream.next(), null);
      const word = stream.current();
      if (FUNCTIONS.has(word) && /[([]/.test(stream.peek() ?? "")) return "typeName";
      return KEYWORDS.has(word) ? "keyword" : OPERATORS.has(word) ? "operator" : null;
    },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.comment, class: "word-comment" },
      { tag: tags.string, class: "word-string" },
      { tag: tags.number, class: "word-number" },
      { tag: tags.operator, class: "word-operator" },
      { tag: tags.keyword, class: "word-keyword" },
      { tag: tags.typeName, class: "word-builtin" },
    ]),
  ),
];

/**
 * Offers the log's signals first, then what the text defines, then the language's own words.
 * @param {CompletionContext} context @param {Signal[]} signals @returns {CompletionResult | null}
 */
export function complete(context, signals) {
  const column = context.matchBefore(/\bfrom\s+"[^"]*/);
  if (column) {
    const options = signals.map((it) => ({ label: it.name, apply: it.name.replaceAll('"', '""'), detail: it.type }));
    return { from: column.from + column.text.indexOf('"') + 1, options };
  }
  const line = context.matchBefore(/.*/)?.text ?? "";
  const quoted = line.split("`").length % 2 === 0;
  const word = context.matchBefore(quoted ? /`[^`]*/ : /\w*/);
  // A lone capital is an operator, and a digit starts a number.
  if (!word || line.includes("#") || (!context.explicit && /^([GFXHOYURWSP]?|\d.*)$/.test(word.text))) return null;
  const known = new Set(signals.map((it) => it.name));
  const defined = context.state.doc.toString().matchAll(/\b(?:input|const|let|require|environment|modes|machine)\s+(\w+)/g);
  const names = new Set([...defined].map((match) => match[1]).filter((name) => !known.has(name)));
  return {
    from: word.from,
    options: [
      ...signals.map((it) => ({ label: it.spelling, detail: `${it.type}, in the log`, boost: 2 })),
      ...[...names].map((label) => ({ label, boost: 1 })),
      ...[...KEYWORDS, ...FUNCTIONS].map((label) => ({ label })),
    ],
  };
}
