"""Uses the package of emit/testdata/tank.form as a host would."""

import math
import sys
import unittest
from fractions import Fraction
from typing import Any

from tank import Bubble, Drop, Game, Input, Probe, Refusal, Splash, Vec2, components


class Floats(unittest.TestCase):
    def test_floats_cross_exactly(self) -> None:
        game = Game()
        probe, aim = Probe(readings=(-sys.float_info.max,)), Vec2(-1, 0.3)
        game.step([Input(0.1, aim)], [Drop(probe)])
        self.assertEqual((game.setup.depth, game.vars.level), (3.14159265358979, 0.1))
        self.assertEqual((game.vars.last, probe.at), (probe, (0.1, -2, 1e-300)))
        self.assertEqual(game.entities(Bubble)[0].sizes, (0.1, 5e-324))
        self.assertEqual(game.effects, [Splash(math.sqrt(0.1))])
        self.assertEqual(game.scene()[0].components, (components.Gauge(0.1, (aim,)),))

    def test_only_finite_numbers_in_range_are_taken(self) -> None:
        game = Game()
        value: Any
        for value in (math.nan, math.inf, 10**400, True, "1"):
            with self.assertRaisesRegex(Refusal, r"inputs\[0\].flow must be a number"):
                game.step([Input(value)])
        with self.assertRaisesRegex(Refusal, "aim.y must be a number in -1.0..=1.0"):
            game.step([Input(aim=Vec2(0, math.nextafter(1, 2)))])
        for value, level in ((-0.0, "0.0"), (Fraction(1, 4), "0.25")):
            game.step([Input(value)])
            self.assertEqual(repr(game.vars.level), level)


if __name__ == "__main__":
    unittest.main()
