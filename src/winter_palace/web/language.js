// Sentences in the player's language. Every module that has words waits for this one to load its catalogue.

import { recall, remember } from "./storage.js";

/** @typedef {Record<string, string | number | Record<string, string>>} Fields A card is given as its forms. */

const KEY = "language";
/** @param {string} name */
const load = async (name) => (await fetch(new URL(`languages/${name}.json`, import.meta.url))).json();

/** @type {Record<string, string>} Each language's own name, by its tag. */
export const languages = await load("index");
const wishes = [recall(KEY) ?? "", ...navigator.languages].map((tag) => tag.toLowerCase().split("-")[0]);
export const language = wishes.find((tag) => tag in languages) ?? "en";
/** For dates, numbers and lists. */
export const locale = language === "en" ? "en-GB" : language;
/** @type {{plurals: number[], sentences: Record<string, string[]>}} `plurals` has the form for each count up to 199. */
const { plurals, sentences } = await load(language);
document.documentElement.lang = language;
document.title = tr("Winter Palace");

/**
 * The game is stored at every move, so the page is simply opened again where it was.
 * @param {string} tag
 */
export function changeLanguage(tag) {
  remember(KEY, tag);
  location.reload();
}

/**
 * An English sentence, translated, with its named fields filled in.
 * @param {string} sentence
 * @param {Fields} [fields]
 */
export function tr(sentence, fields = {}) {
  return filled(Object.hasOwn(sentences, sentence) ? sentences[sentence][0] : sentence, fields);
}

/**
 * The same for a sentence that depends on the field `count`.
 * @param {string} one
 * @param {string} several
 * @param {number} count
 * @param {Fields} [fields]
 */
export function trn(one, several, count, fields = {}) {
  const form = plurals[count < 200 ? count : 100 + (count % 100)];
  return filled((sentences[one] ?? [one, several])[form], { count: count.toLocaleString(locale), ...fields });
}

/**
 * A card's field may name a grammatical form, as in `{card:the}`. A form with a capital opens a sentence.
 * @param {string} sentence
 * @param {Fields} fields
 */
function filled(sentence, fields) {
  return sentence.replace(/\{(\w+)(?::(\w+))?\}/g, (whole, name, form = "") => {
    const field = fields[name] ?? whole;
    if (typeof field !== "object") return String(field);
    const said = field[form.toLowerCase()];
    return form === form.toLowerCase() ? said : said[0].toUpperCase() + said.slice(1);
  });
}

/**
 * Languages differ in how they set a colon.
 * @param {string} label
 * @param {string} text
 */
export function labelled(label, text) {
  return tr("{label}: {text}", { label, text });
}

/** @param {string[]} names */
export function listed(names) {
  return new Intl.ListFormat(locale).format(names);
}

/**
 * @param {number} number
 * @param {number} digits After the point.
 */
export function decimal(number, digits, signed = false) {
  const options = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return number.toLocaleString(locale, { ...options, signDisplay: signed ? "exceptZero" : "negative" }).replace("-", "−");
}
