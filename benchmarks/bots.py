"""How often the casual bot beats the random one, in every game."""

import cardlab as cl

GAMES = 1200

if __name__ == "__main__":
    print("| game | casual wins | random wins | casual's mean score | random's |")
    print("|---|---|---|---|---|")
    for game in cl.GAMES.values():
        pair = cl.match(game, ["casual", "random"], GAMES, seed=1).records[:2]
        wins = ["{:.0%} ({:.0%} to {:.0%})".format(r.wins / GAMES, *r.interval()) for r in pair]
        scores = [f"{record.mean_score:.2f}" for record in pair]
        print("|", " | ".join([game.title, *wins, *scores]), "|")
