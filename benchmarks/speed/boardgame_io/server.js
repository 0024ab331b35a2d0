// node server.js PORT DATABASE_URL
//
// A game with the outline of Between Two Cities and none of its scoring: everyone moves at once,
// hands are secret, and the view is larger than the state.

const { INVALID_MOVE, ActivePlayers } = require("boardgame.io/core");
const { Server } = require("boardgame.io/server");
const { PostgresStore } = require("bgio-postgres");

const HAND = ["S", "F", "O", "P", "H", "T", "M"];

const game = {
  name: "tiles",
  disableUndo: true,
  turn: { activePlayers: ActivePlayers.ALL },

  setup: ({ ctx }, { movesEach, previews }) => ({
    movesEach,
    previews,
    hands: ctx.playOrder.map(() => [...HAND]),
    placed: ctx.playOrder.map(() => []),
  }),

  moves: {
    place: {
      client: false,
      ignoreStaleStateID: true,
      move: ({ G, playerID }, tile) => {
        const own = G.placed[playerID];
        if (own.length === G.movesEach || !G.hands[playerID].includes(tile)) return INVALID_MOVE;
        own.push({ tile, x: own.length % 4, y: own.length >> 2 });
      },
    },
  },

  endIf: ({ G }) => G.placed.every((own) => own.length === G.movesEach) || undefined,

  playerView: ({ G, playerID }) => ({
    legal: G.placed[playerID]?.length < G.movesEach ? G.hands[playerID] : [],
    placed: G.placed,
    previews: Array.from({ length: G.previews }, (_, n) => ({
      city: n % 4,
      tile: HAND[n % HAND.length],
      x: n % 3,
      y: n % 5,
      gain: n % 9,
    })),
  }),
};

const [port, url] = process.argv.slice(2);
const db = new PostgresStore(url, { logging: false, pool: { max: 16 } });
Server({ games: [game], db, origins: [] }).run({ port: { host: "127.0.0.1", port: Number(port) } });
