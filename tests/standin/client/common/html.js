/** Escaping, and the allow-lists by which Foundry cleans the HTML that it stores or shows. */
const words = (text) => new Set(text.split(/\s+/));

const TAGS = words(`header main section article aside nav footer div address h1 h2 h3 h4 h5 h6 hr br
  p blockquote summary details span code pre a label abbr cite mark q ruby rp rt small time var kbd
  samp dfn sub sup strong em b i u s del ins ol ul li dl dd dt menu table thead tbody tfoot tr th td
  col colgroup form input select option button datalist fieldset legend meter optgroup progress
  textarea output figure figcaption caption img video map area track picture source audio iframe`);

const ON_ANY_TAG = words(`class id title style draggable tabindex dir hidden inert role is lang
  popover autocapitalize autocorrect autofocus contenteditable spellcheck translate`);

const ATTRIBUTES = {
  a: words("href name target rel"),
  button: words("disabled name type value"),
  details: words("open"),
  fieldset: words("disabled"),
  form: words("name"),
  img: words("height src width usemap sizes srcset alt"),
  input: words(`checked disabled name value placeholder type alt height list max min readonly size
    src step width required`),
  label: words("for"),
  meter: words("value min max low high optimum"),
  optgroup: words("disabled label"),
  option: words("disabled selected label value"),
  progress: words("max value"),
  select: words("name disabled multiple size required"),
  td: words("colspan headers rowspan"),
  textarea: words("rows cols disabled name readonly wrap required"),
  th: words("abbr colspan headers rowspan scope sorted"),
};

export const escapeHTML = (text) =>
  String(text).replace(
    /[&<>"']/g,
    (mark) => ({ "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#x27;" })[mark],
  );

export function cleanHTML(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  for (const node of template.content.querySelectorAll("*")) {
    if (node.matches("script, style")) node.remove();
    else if (!TAGS.has(node.localName)) node.replaceWith(...node.childNodes);
    for (const { name, value } of [...node.attributes]) {
      const listed = ON_ANY_TAG.has(name) || ATTRIBUTES[node.localName]?.has(name);
      const allowed = (listed || /^(data|aria)-/.test(name)) && !/^\s*javascript:/i.test(value);
      if (!allowed) node.removeAttribute(name);
    }
  }
  return template.innerHTML;
}

/** `element("li.player.gm", {title}, ...children)`. Strings become text. */
export function element(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== undefined && value !== false) node.setAttribute(name, value);
  }
  node.append(...children.filter(Boolean));
  return node;
}
