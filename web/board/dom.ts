// Makes elements. Strings always become text nodes, so nothing from a PGN file is read as markup.

/** What is absent or false is left out. */
export type Child = Node | string | false | null | undefined;
type Attributes = Record<string, string | number | undefined>;

export function fill<E extends Element>(element: E, ...children: Child[]): E {
  element.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
  return element;
}

/** Like `fill`, but the children at either end that look the same stay, and need no new layout. */
export function patch(element: Element, children: Element[]): void {
  const [old, fresh] = [[...element.children], [...children]];
  let next: Element | undefined;
  while (fresh.at(-1)?.isEqualNode(old.at(-1) ?? null)) {
    next = old.pop();
    fresh.pop();
  }
  const differs = fresh.findIndex((child, index) => !child.isEqualNode(old[index] ?? null));
  const kept = differs < 0 ? fresh.length : differs;
  for (const child of old.slice(kept)) child.remove();
  for (const child of fresh.slice(kept)) element.insertBefore(child, next ?? null);
}

function equip<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, String(value));
  }
  return fill(element, ...children);
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
) {
  return equip(document.createElement(tag), attributes, children);
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
) {
  return equip(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(label: Child, action: (event: MouseEvent) => void, attributes: Attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, label);
  element.onclick = action;
  return element;
}

/** A button that others will replace. The second half of a double click would fall on one of those. */
export function answer(label: string, action: () => void, isMain = false): HTMLButtonElement {
  return button(label, (event) => event.detail <= 1 && action(), { class: isMain ? "main" : undefined });
}

export function row(...children: Child[]): HTMLElement {
  return html("div", { class: "row" }, ...children);
}

export function card(title: string, ...children: Child[]): HTMLElement {
  return html("section", { class: "card" }, html("h2", {}, title), ...children);
}

/** Changes the address in place, so that a reload comes back here. */
export function remember(hash: string, state?: unknown): void {
  try {
    history.replaceState(state, "", hash);
  } catch {
    // Some browsers refuse while a key is held down. The next change makes up for it.
  }
}

/** Errors from Rust are clauses. */
export function sentence(error: unknown): string {
  const clause = error instanceof Error ? error.message : String(error);
  return `${/^[a-h][x1-8]/.test(clause) ? clause : clause.charAt(0).toUpperCase() + clause.slice(1)}.`;
}

/** A form over the page. It is sent only once, and stays open with the reason if `accept` fails. */
export function ask(title: string, fields: Child[], verb: string, accept: () => unknown): void {
  const fault = html("p", { class: "fault", role: "alert" });
  const send = html("button", { class: "main" }, verb);
  const cancel = button("Cancel", () => dialog.close());
  const form = html("form", {}, html("h2", {}, title), ...fields, html("footer", {}, fault, row(send, cancel)));
  const dialog = html("dialog", { "aria-label": title }, form);
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    try {
      await accept();
      dialog.close();
      ignoreSecondClick();
    } catch (error) {
      fill(fault, sentence(error));
      form.ariaBusy = null;
    }
  };
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
}

/** The second half of a double click would fall on whatever was under the button. */
function ignoreSecondClick(): void {
  const ignore = (event: MouseEvent) => event.detail > 1 && event.stopPropagation();
  addEventListener("click", ignore, { capture: true, once: true });
}
