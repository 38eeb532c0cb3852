// Follows a sheet's rules, which the server sends as data. It knows no game.
// This is the twin of warledger/core/formulas.py and taps.py, and must change with them.

const asText = (part) => (typeof part === "string" ? part : String(part).replace("-", "−"));
const OPERATORS = {
  total: (...values) => values.reduce((sum, value) => sum + value, 0),
  minus: (one, other) => one - other,
  times: (...values) => values.reduce((product, value) => product * value, 1),
  least: Math.min,
  most: Math.max,
  all: (...values) => Number(values.every(Boolean)),
  any: (...values) => Number(values.some(Boolean)),
  equal: (one, other) => Number(one === other),
  below: (one, other) => Number(one < other),
  either: (condition, ifSo, ifNot) => (condition ? ifSo : ifNot),
  pick: (index, options) => options[index % options.length],
  words: (...parts) => parts.map(asText).join(""),
};

// Puts variables into a name such as "{side}.total".
const fill = (name, variables) => name.replace(/{(\w+)}/g, (_, variable) => variables[variable]);
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

class Refused extends Error {}

export class Sums {
  #cache = new Map();

  constructor(rules, marks) {
    this.rules = rules;
    this.marks = { ...marks };
  }

  get(name) {
    const formula = this.rules.formulas[name];
    if (formula === undefined) return this.marks[name] ?? 0;
    if (!this.#cache.has(name)) this.#cache.set(name, this.value(formula));
    return this.#cache.get(name);
  }

  value(formula, variables = {}) {
    if (typeof formula === "number") return formula;
    if (typeof formula === "string") return variables[formula] ?? this.get(fill(formula, variables));
    const [operator, ...operands] = formula;
    if (operator === "quote") return operands[0];
    return OPERATORS[operator](...operands.map((operand) => this.value(operand, variables)));
  }

  offers(name) {
    const { offered = 0, variables } = this.rules.cells[name] ?? {};
    return Boolean(this.value(offered, variables));
  }

  // Returns "" if the tap counts. Otherwise returns why it was refused, and changes nothing.
  tap({ cell, op, value: sent }) {
    if (!this.offers(cell)) return this.rules.notOffered;
    const { least = 0, most = 0, before = [], after = [], variables } = this.rules.cells[cell];
    const current = this.get(cell);
    const value = op === "add" ? clamp(current + sent, least, most) : sent;
    if (value === current) return "";
    const marksBefore = { ...this.marks };
    try {
      this.#run([...before, ["put", cell, value], ...after], { ...variables, value });
      return "";
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      this.marks = marksBefore;
      this.#cache.clear();
      return error.message;
    }
  }

  #run(actions, variables) {
    const value = (formula) => this.value(formula, variables);
    const verbs = {
      put: (name, formula) => {
        this.marks[fill(name, variables)] = value(formula);
        this.#cache.clear();
      },
      repeat: (count, body) => {
        for (let left = value(count); left > 0; left--) this.#run(body, variables);
      },
      first: (variable, among, where, body) => {
        const candidates = value(among).map((item) => ({ ...variables, [variable]: item }));
        const found = candidates.find((candidate) => this.value(where, candidate));
        if (found) this.#run(body, found);
      },
      refuse: (rule, message) => {
        throw new Refused(value(message));
      },
      do: (procedure) => this.#run(this.rules.procedures[procedure], variables),
    };
    for (const [verb, ...parts] of actions) verbs[verb](...parts);
  }
}
