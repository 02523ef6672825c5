// A longer run: HERNA_TEST_SEEDS=1-20 HERNA_TEST_STEPS=200 npx playwright test screens
import { expect, Network, startGame, test } from "./harness";
import { Witness } from "./harness/witness";
import { randomSettings, TABLE_ACTIONS } from "./screens/actions";
import { Dice } from "./screens/dice";
import { MISHAPS, takeAny } from "./screens/mishaps";
import { Scene } from "./screens/scene";

const { HERNA_TEST_SEEDS = "1", HERNA_TEST_STEPS = "80" } = process.env;
expect(HERNA_TEST_SEEDS, "HERNA_TEST_SEEDS is a seed or a range").toMatch(/^\d+(-\d+)?$/);
expect(HERNA_TEST_STEPS, "HERNA_TEST_STEPS is a number").toMatch(/^[1-9]\d*$/);
const [first, last = first] = HERNA_TEST_SEEDS.split("-").map(Number);
const steps = Number(HERNA_TEST_STEPS);

for (let seed = first; seed <= last; seed++) {
  test(`three screens agree with the referee after every random action: seed ${seed}`, async ({ people, hall }) => {
    test.setTimeout(120_000 + steps * 5000);
    const dice = new Dice(seed);
    const networks = await Promise.all([1, 2, 3].map(() => Network.before(hall)));
    let witness: Witness | undefined;
    let scene: Scene | undefined;
    try {
      const members = await Promise.all(
        ["ann", "bob", "cyd"].map((name, index) => people.member(name, { baseURL: networks[index].url })),
      );
      const [ann, bob, cyd] = members;
      const players = await startGame(ann, bob, randomSettings(dice));
      const { number } = players[0];
      const cast = [...players, await cyd.join(number)].map((table) => ({
        nick: table.player.nick,
        table,
        network: networks[members.indexOf(table.player)],
      }));
      witness = await Witness.at(hall, number);
      scene = new Scene(dice, cast, witness);
      await scene.check();
      for (let step = 0; step < steps; step++) {
        await takeAny(scene, [...TABLE_ACTIONS, ...MISHAPS], cast);
        await scene.check();
      }
    } finally {
      await test.info().attach("actions, latest first", { body: scene?.story.toReversed().join("\n") ?? "" });
      witness?.leave();
      for (const network of networks) network.close();
    }
  });
}
