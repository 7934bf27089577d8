/** The source of a plain space-time A* and two solvers on top of it. Each is right unless one of its parts is replaced. */
export const agentSolver = ({
  name = 'mine',
  method = 'cbs',
  guarantee = method === 'cbs' ? 'optimal' : 'valid',
  swaps = 'true',
  at = 'path[Math.min(time, path.length - 1)]',
  reservations = '[]',
  moves = 'map.neighbors(place).map(([next]) => next)',
  before = '',
  unsupported = 'false',
}) => `
const at = (path, time) => String(${at});
export default { name: '${name}', guarantee: '${guarantee}', solves: 'agents', unsupported: (map) => ${unsupported}, prepare(map) {
  const kept = [];
  /** Searches one time step after another. Nothing new is forbidden after the last time. */
  function search({ start, goal }, isForbidden, last) {
    const late = new Set();
    let layer = [{ place: start }];
    for (let time = 0; layer.length > 0; time++) {
      const next = new Map();
      for (const visit of layer) {
        const { place } = visit;
        let stays = String(place) === String(goal);
        for (let later = time + 1; stays && later <= last + 1; later++) stays = !isForbidden(String(goal), String(goal), later);
        if (stays) { const path = []; for (let step = visit; step; step = step.from) path.unshift(step.place); return path; }
        for (const to of [place, ...${moves}]) {
          const key = String(to);
          if (next.has(key) || late.has(key) || isForbidden(String(place), key, time + 1)) continue;
          next.set(key, { place: to, from: visit });
          if (time > last) late.add(key);
        }
      }
      layer = [...next.values()];
    }
    return null;
  }
  const swap = (path, from, to, time) => ${swaps} && at(path, time) === from && at(path, time - 1) === to;
  function prioritized(agents) {
    const paths = ${reservations};
    for (const agent of agents) {
      const isForbidden = (from, to, time) => paths.some((path) => at(path, time) === to || swap(path, from, to, time));
      const path = search(agent, isForbidden, Math.max(0, ...paths.map(({ length }) => length)));
      if (!path) return null;
      paths.push(path);
    }
    return paths.slice(-agents.length);
  }
  function conflict(paths) {
    for (let time = 1; paths.some(({ length }) => time < length); time++)
      for (const [one, path] of paths.entries()) for (const [other, its] of paths.slice(0, one).entries()) {
        const [from, to] = [at(path, time - 1), at(path, time)];
        if (to === 'undefined') continue;
        if (to === at(its, time)) return [{ agent: one, to, time }, { agent: other, to, time }];
        if (swap(its, from, to, time)) return [{ agent: one, from, to, time }, { agent: other, from: to, to: from, time }];
      }
  }
  function cbs(agents) {
    const plan = (agent, rules) => {
      const own = rules.filter((rule) => rule.agent === agent);
      const isForbidden = (from, to, time) => own.some((rule) => rule.time === time && rule.to === to && (rule.from ?? from) === from);
      return search(agents[agent], isForbidden, Math.max(-1, ...own.map(({ time }) => time)));
    };
    const byCost = [];
    const add = (rules, paths) => paths.includes(null) || (byCost[paths.flat().length] ??= []).push({ rules, paths });
    add([], agents.map((_, agent) => plan(agent, [])));
    for (let cost = 0; cost < byCost.length; cost++)
      for (let node; (node = byCost[cost]?.pop()); ) {
        const split = conflict(node.paths);
        if (!split) return node.paths;
        for (const rule of split) add([...node.rules, rule], node.paths.with(rule.agent, plan(rule.agent, [...node.rules, rule])));
      }
    return null;
  }
  return { solve(agents) { ${before}; return ${method}(agents); } };
} };`;
