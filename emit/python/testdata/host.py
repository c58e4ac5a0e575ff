"""Uses the packages of emit/testdata as a host would."""

import copy
import dataclasses
import hashlib
import itertools
import math
import pickle
import unittest
from fractions import Fraction
from typing import Any

import shop
import sums
from shop import Buy, Game, Input, Order, Refusal, Setup

IDLE = [Input(), Input()]


class Host(unittest.TestCase):
    def refusal(self, call: Any, *arguments: object) -> Refusal:
        with self.assertRaises(Refusal) as caught:
            call(*arguments)
        return caught.exception

    def test_defaults_and_texts_come_back_whole(self) -> None:
        game = Game()
        self.assertIsNone(game.vars.newest)
        game.step(IDLE, [Buy(sender=1)])
        self.assertEqual(
            game.effects, [shop.Sold(shop.Item.SHIELD, 1, 'merci "à" \\ vous\n')]
        )
        self.assertEqual(
            game.vars.wall, shop.Wall(cells=((0, 1, 0), (0, 0, 5)), tint=0xFF880080)
        )
        for ref in (None, 0, 2, -1, 2**70):
            self.assertIsNone(game.get(shop.Guard, ref))

    def test_wrong_values_are_refused_and_change_nothing(self) -> None:
        game = Game()
        before = game.save()
        wrong: dict[str, list[Any]] = {
            "move": [2, 1.0, True, "1", None, 2**32, 10**5000],
            "aim": [2.1, math.nan, math.inf, True, "1", 10**400, 1j],
            "crash": [1, None],
        }
        for field, values in wrong.items():
            for value in values:
                refusal = self.refusal(game.step, [Input(), Input(**{field: value})])
                self.assertIn(f"inputs[1].{field} must be", str(refusal))
        orders: list[dict[str, Any]] = [
            {"item": 0},
            {"item": shop.State.OPEN},
            {"at": (0, 0)},
            {"extras": [1] * 3},
        ]
        events = [[Buy(Order(**order), 1)] for order in orders]
        for sent in [
            *events,
            [shop.Close(sender=2)],
            [shop.Bell()],
            [shop.Close()] * 4097,
            shop.Close(),
        ]:
            self.assertEqual(self.refusal(game.step, IDLE, sent).reason, "bad-input")
        for inputs in [None, Input(), [Input()], [Input(), Setup()]]:
            self.refusal(game.step, inputs)
        for start in [(-1,), (2**64,), (1.0,), (0, None), (0, Setup(gold=101))]:
            self.refusal(game.reset, *start)
        message = str(self.refusal(game.step, IDLE, [Buy(Order(extras=(1, 10)), 1)]))
        self.assertEqual(
            message, "events[0].order.extras[1] must be an int in 0..=9, not 10"
        )
        self.assertEqual((game.save(), game.effects), (before, [shop.Bell()]))

    def test_bad_snapshots_are_refused(self) -> None:
        game = Game()
        for at, reason in {
            0: "not-snapshot",
            4: "other-version",
            8: "other-layout",
            50: "damaged",
        }.items():
            spoiled = bytearray(game.save())
            spoiled[at] ^= 1
            for snapshot in (spoiled, spoiled + bytes(1 << 22)):
                self.assertEqual(self.refusal(game.restore, snapshot).reason, reason)
        self.assertEqual(self.refusal(game.restore, 48).reason, "not-snapshot")

    def test_a_memento_holds_the_whole_state(self) -> None:
        game = Game()
        game.step(IDLE)
        memento, then = game.remember(), game.hash()
        game.step([Input(), dataclasses.replace(Input(), crash=True)])
        self.assertEqual(self.refusal(game.remember).reason, "faulted")
        for other in (game, Game(9)):
            other.rewind(memento)
            self.assertEqual((other.fault, other.hash()), (None, then))
        for wrong in (shop.Memento(), game.save()):
            self.assertEqual(self.refusal(game.rewind, wrong).reason, "not-snapshot")

    def test_a_fault_is_a_value_until_a_restore(self) -> None:
        game, snapshot = Game(), bytearray(b"old")
        game.step(IDLE)
        game.save_into(snapshot)
        twins = [copy.deepcopy(game), pickle.loads(pickle.dumps(game))]

        fault = game.step([Input(), dataclasses.replace(Input(), crash=True)])
        self.assertEqual(
            str(fault),
            "shop.form:44: fault[divide-by-zero] at tick 1: division by zero",
        )
        self.assertEqual(game.step(IDLE), fault)
        for call in (game.hash, game.checksum, game.save):
            self.assertEqual(self.refusal(call).reason, "faulted")

        game.restore(memoryview(snapshot))
        self.assertIsNone(game.fault)
        for twin in [game, *twins]:
            self.assertEqual(twin.hash(), hashlib.sha256(snapshot[48:]).digest())
            self.assertEqual(twin.checksum().to_bytes(4, "little"), snapshot[44:48])
        self.assertIn("fault[assert] at tick 0", str(Game(0, Setup(cursed=True)).fault))

    def test_floats_round_to_the_nearest_fixed(self) -> None:
        game = Game()
        for steps, nearest in {
            0.49999999999999994: 0,
            0.5: 1,
            -0.5: -1,
            -0.4: 0,
            -1.4: -1,
            2.5: 3,
        }.items():
            game.step([Input(aim=steps / 65536)] * 2)
            self.assertEqual(game.inputs[0].aim * 65536, nearest)

    def test_primitives_are_exact_at_their_edges(self) -> None:
        sizes = [0, 1, 65535, 65536, 1048577, 8796084633608, 2**46 + 1, 2**47 - 1]
        edges = [*sizes, *(-n for n in sizes), -(2**47)]
        game = sums.Game()
        for x, y in itertools.product(edges, edges):
            exact = [
                int(Fraction(x * y, 65536)),
                int(Fraction(x * 65536, y)) if y else None,
                x - int(Fraction(x, y)) * y if y else None,
                math.isqrt(x * 65536) if x >= 0 else None,
                int(Fraction(x, 3)),
                int(Fraction(x, -3)),
            ]
            for op, want in enumerate(exact):
                game.reset()
                fault = game.step([sums.Input(op, x / 65536, y / 65536)])
                fits = want is not None and -(2**47) <= want < 2**47
                self.assertEqual(
                    None if fault else game.vars.result * 65536,
                    want if fits else None,
                    (op, x, y),
                )


if __name__ == "__main__":
    unittest.main()
