// Finding and making elements.

export const $ = (id) => document.getElementById(id);

export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export function html(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export const chosen = (name) => document.querySelector(`[name="${name}"]:checked`)?.value;

// What the last action did, or why it did nothing.
export function say(text) {
  $("said").textContent = text;
}

// The server refuses control characters, which a paste can bring.
export const oneLine = (text) => text.replace(/[\p{Cc}\s]+/gu, " ").trim().toWellFormed();

export const randomHex = (bytes) =>
  Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (n) => n.toString(16).padStart(2, "0")).join("");
