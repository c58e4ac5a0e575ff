import pickle
import warnings

import gymnasium
import night_market_gym as market
import numpy as np
from night_market_gym import multi


def show(of: str, state: market.State) -> None:
    print(of, (state.hash() or b"").hex(), len(state.snapshot))


print(market.ENV_ID, market.PLAYERS, market.RATE)
print(*market.CONTROLS)
print(ascii(market.FEATURES))

made = gymnasium.make("formc/NightMarket-v0", others="random", frame_skip=3)
print(made.observation_space.shape, made.action_space.shape)
for seed in [7, None, None, 2**64 - 1]:
    print(made.reset(seed=seed)[1]["seed"])
    observation, reward, terminated, truncated, _ = made.step(np.full(12, -0.9))
    print(*observation.tolist(), reward, terminated, truncated)

options: market.Options = {"observe": ["gold", "last.item"], "setup": {"gold": 20}}
match = multi.parallel_env(players=[0, 1], record=True, dtype=np.float64, **options)
print(match.reset(seed=7)[1]["player_1"]["seed"])
show("start", match.clone())
buy = {"event": "Buy", "Buy.order.item": "sword", "size(Buy.order.extras)": 2}
buy |= {"Buy.order.extras[0]": 1, "Buy.order.extras[1]": 2, "aim": -1.5}
first, second = match.encode_action({"move": 1}), match.encode_action(buy)
observations, rewards, *_ = match.step({"player_0": first, "player_1": second})
print(match.split(observations["player_1"])["gold"].tolist(), rewards)
match.step({})
traded = pickle.loads(pickle.dumps(match.clone()))
show("trade", traded)
match.save_log("episode.log")
match.restore(traded)
cycle = multi.env(max_episode_steps=1)
cycle.reset(seed=7)
print(cycle.agents, isinstance(match, multi.ParallelEnv))

env = market.Env(
    player=1, flatten=False, one_hot=True, actions="multi_discrete", levels=5, **options
)
print(*env.action_space.nvec, env.decode_action(env.encode_action({"aim": -1}))["aim"])
observation, _ = env.reset(options={"snapshot": traded.snapshot})
print({name: value.tolist() for name, value in observation.items()})
env = market.Env(max_episode_steps=9)
env.reset(seed=7, options={"setup": {"gold": 1}})
env.restore(env.clone())
with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always")
    fault: market.Fault = env.step(env.encode_action({"crash": True}))[4]["fault"]
assert caught[0].category is market.FaultWarning and fault.message in str(fault)
print(fault.kind, fault.file, fault.line, fault.tick, fault.seed)

batch = gymnasium.make_vec(market.ENV_ID, num_envs=3)
print(batch.reset(seed=7)[1]["seed"].tolist())
mode = gymnasium.vector.AutoresetMode.SAME_STEP
envs = market.VectorEnv(
    4, player=[0, 1], autoreset_mode=mode, threads=2, reuse=True, record=True, **options
)
envs.reset(seed=7)
print(envs.restore(traded, [2]).tolist())
print(envs.step([first, second] * 2)[1].tolist())
show("row", envs.clone(3))
envs.save_log("row.log", 0)
