import { deepEqual } from "node:assert/strict";
import { test } from "node:test";
import { Listing } from "../src/room/state/listing";
import { answer, asked, pass } from "./hall";

const REFRESH = 15_000;
const page = (rows: number[], total = rows.length) => ({ lobby: 10, total, rows, limit: 3, refresh: REFRESH });

const numbers = () => new Listing<number>({ op: "list", limit: 3, key: (n) => n, orders: { up: (a, b) => a - b } });

async function loaded(rows: number[], total?: number): Promise<Listing<number>> {
  const list = numbers();
  list.watch();
  await answer(page(rows, total));
  return list;
}

test("a list is fetched only once somebody looks at it", () => {
  const list = numbers();
  list.refresh();
  pass(1);
  deepEqual(asked(), []);
  list.watch();
  deepEqual(asked(), [{ op: "list", limit: 3, sort: "up", search: "", offset: 0 }]);
});

test("a whole list follows the news, but for what its page already held", async () => {
  const list = await loaded([5, 2]);
  list.update(10, [9]);
  list.update(11, [1], [5]);
  pass(2 * REFRESH);
  deepEqual([list.rows.value, list.total.value, asked()], [[1, 2], 2, []]);
});

test("a page of a longer list takes no new rows, and is refetched at the referee's pace", async () => {
  const list = await loaded([2, 3, 4], 40);
  list.update(11, [1], [3]);
  pass(REFRESH - 1);
  deepEqual([list.rows.value, asked()], [[2, 4], []]);
  pass(REFRESH);
  deepEqual(asked().length, 1);
});

test("a missed message is mended", async () => {
  const list = await loaded([1]);
  list.checkGap(11);
  pass(1);
  deepEqual(asked().length, 0);
  list.checkGap(12);
  pass(1);
  deepEqual(asked().length, 1);
});

test("the answer to an earlier search is dropped", async () => {
  const list = await loaded([1]);
  for (const search of ["a", "an"]) {
    list.ask({ search });
    pass(1);
  }
  await answer(page([7]));
  deepEqual(list.rows.value, [1]);
  await answer(page([8]));
  deepEqual(list.rows.value, [8]);
});

test("a page that has emptied gives way to the first", async () => {
  const list = await loaded([1, 2, 3], 4);
  list.ask({ offset: 3 });
  pass(1);
  await answer(page([], 3));
  deepEqual(list.query.value.offset, 0);
});
