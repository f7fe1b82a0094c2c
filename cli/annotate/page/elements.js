// Makes elements. Strings always become text nodes, so nothing from a PGN file is read as markup.

const MARKS = new Map(DATA.marks.map((mark) => [mark.glyph, mark]));

function byId(id) {
  return document.getElementById(id);
}

function html(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function button(label, onclick, className = "") {
  return html("button", { onclick, className }, label);
}
