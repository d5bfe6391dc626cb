// The guided round, for someone who has never played.

/** @import { Visit } from "./study.js" */
/** @import { Lesson, Practice } from "./types.js" */
import { announce } from "../announcer.js";
import { h } from "../dom.js";
import { sameMove } from "./remarks.js";
import { Sandbox } from "./sandbox.js";

/** @param {Visit} visit */
export async function lessonPage(visit) {
  /** @type {Lesson | null} */
  let page = null;
  const sandbox = new Sandbox(visit, { source: "lesson" }, async (move) => {
    if (page?.move && !sameMove(move, page.move)) return nudge();
    point(null);
    sandbox.note(h("h3", {}, "Watch the table"), h("p", {}, "Play goes round to the left. The log keeps every move."));
    turn(await sandbox.play(move));
  });
  const { table } = sandbox;

  /** @param {Practice} practice */
  function turn({ lesson }) {
    page = lesson;
    if (!lesson) return;
    write(lesson);
    point(lesson);
    announce(`${lesson.title}. ${lesson.text} ${lesson.task ?? ""}`);
    if (!lesson.move) sandbox.offer(["Start playing", visit.leave])[0].focus();
  }

  /** @param {Lesson} lesson */
  function write({ page, pages, title, text, task }) {
    const heading = h("h3", {}, title, h("small", {}, `Step ${page} of ${pages}`));
    sandbox.note(heading, h("p", {}, text), task && h("p", { class: "task" }, task));
  }

  /** @param {Lesson | null} lesson */
  function point(lesson) {
    for (const held of table.element.querySelectorAll(".held")) {
      held.classList.toggle("wanted", held.querySelector(`[data-card="${lesson?.move?.card}"]`) !== null);
    }
  }

  function nudge() {
    if (table.scene) table.show(table.scene);
    table.say("That is allowed, but follow the guide for now.", page?.task ?? undefined);
    announce(`Follow the guide for now. ${page?.task}`);
  }

  turn(await sandbox.play(null, ({ lesson }) => lesson && write(lesson)));
}
