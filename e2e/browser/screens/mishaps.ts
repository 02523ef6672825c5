import { expect } from "../harness";
import { type Action, chat, decide, TABLE_ACTIONS } from "./actions";
import type { Person, Scene } from "./scene";
import { isSeated } from "./screen";

/** Has one of these people take a random action, and notes it in the story. */
export async function takeAny(scene: Scene, actions: Action[], people: Person[], sent?: () => Promise<void>) {
  const options = actions.flatMap((action) =>
    people.filter((person) => action.possible(scene, person)).map((person) => ({ ...action, person })),
  );
  const { name, person, take } = scene.dice.weighted(options);
  scene.story.push(`${person.nick} ${name}`);
  await take(scene, person, sent);
}

/** A running game keeps its players' places. Whoever else has lost theirs takes it again, as a person would. */
async function comeBack(scene: Scene, person: Person, before = scene.state): Promise<void> {
  const { table, nick } = person;
  await table.player.expectOnline();
  await scene.until(
    "the table is on the screen if its person is at it",
    async ({ people }) => !!people?.includes(nick) === (await table.root.isVisible()),
  );
  const seated = isSeated(before, nick);
  if (seated && before.status === "playing" && scene.state.status === "playing") return;
  if (!scene.state.people?.includes(nick)) await table.player.join(table.number);
  if (seated && !isSeated(scene.state, nick)) {
    await table.button("Sit down").click();
    await scene.until("the seat is taken again", (state) => isSeated(state, nick));
  }
}

export const MISHAPS: Action[] = [
  {
    name: "reloads",
    weight: 1,
    possible: () => true,
    async take(scene, person) {
      await person.table.player.page.reload();
      person.browsed = false;
      await comeBack(scene, person);
    },
  },
  {
    name: "is cut off",
    weight: 1,
    possible: () => true,
    async take(scene, person) {
      const { network, table } = person;
      const before = scene.state;
      const mend = async () => {
        scene.story.push(`${person.nick} is connected again`);
        network.mend();
        await comeBack(scene, person, before);
      };
      network.cut();
      await expect(table.root).toContainText("Connection lost");
      if (before.status !== "playing") return mend();
      const offline = [decide, chat].filter((action) => action.possible(scene, person));
      if (offline.length > 0 && scene.dice.pick([true, false])) return takeAny(scene, offline, [person], mend);
      const others = scene.cast.filter((other) => other !== person);
      await takeAny(scene, TABLE_ACTIONS, others);
      await scene.check(others);
      await mend();
    },
  },
];
