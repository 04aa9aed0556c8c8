// The view of the steps. The recorder gives it, in `run`:
//
//   methods  {name, source, code: [bci, line, text]..., variables: [start, length, local, name]...}
//   sources  {name, text}
//   steps    {kind, thread, method, depth, bci, locals, stack}, with the frame as the step leaves it. A call also has
//            the thread's `name`, and its caller's bci in `from`. `statics`, `shown` and `objects` are there only when
//            they change.
//
// A value is an object's number, or else text. All text is put into the page as text, never as markup.

const [CALL, BYTECODE, RETURN, THROW, CATCH] = [0, 1, 2, 3, 4];
const MOST_FRAMES = 16;
const byId = id => document.getElementById(id);

function make(tag, text = '', className = '') {
  return Object.assign(document.createElement(tag), {textContent: text, className});
}

// Gives each step what it needs to be shown by itself, so that going backwards is no harder than going forwards.
const histories = new Map(); // For each object, its states with the steps that they start at.
{
  const threads = new Map();
  let statics = [], shown = [];
  run.methods.forEach(method => { method.at = new Map(method.code.map(row => [row[0], row])); });
  run.steps.forEach((step, index) => {
    if (!threads.has(step.thread)) threads.set(step.thread, []);
    const frames = threads.get(step.thread);
    step.before = step.kind === CALL ? undefined : frames[step.depth];
    step.call = step.before?.call ?? step;
    step.caller = frames[step.depth - 1];
    frames[step.depth] = step;
    step.statics = statics = step.statics ?? statics;
    step.shown = shown = step.shown ?? shown;
    for (const [number, state] of Object.entries(step.objects ?? {})) {
      if (!histories.has(+number)) histories.set(+number, []);
      histories.get(+number).push({index, ...state});
    }
  });
}

const stateOf = (number, index) => histories.get(number).findLast(state => state.index <= index);
const rowOf = step => run.methods[step.method].at.get(step.bci);

function spell(value) {
  if (typeof value === 'number') return `${histories.get(value)[0].type}@${value}`;
  return {'-': '–', '^': '(second half)'}[value] ?? value;
}

function describe(step) {
  const name = run.methods[step.method].name, done = `${step.bci}: ${rowOf(step)[2]}`;
  switch (step.kind) {
    case CALL: return `${name} is called`;
    case RETURN: return `After ${done}: ${name} returns ${step.outcome === undefined ? '' : spell(step.outcome)}`;
    case THROW: return `At ${done}: ${spell(step.outcome)} is thrown out of ${name}`;
    case CATCH: return `At ${done}: ${spell(step.outcome)} is thrown, and caught at ${step.handler}`;
    default: return `After ${done}`;
  }
}

// Rebuilds a listing only if it is of something else. Rows are [number, text].
function showListing(element, key, rows, classOf) {
  if (element.key !== key) {
    element.key = key;
    element.replaceChildren();
    for (const [number, text] of rows()) element.appendChild(make('div')).append(make('span', number), text);
  }
  [...element.children].forEach((row, index) => { row.className = classOf(index); });
  const current = element.querySelector('.current'), top = current ? current.offsetTop - element.scrollTop : 0;
  if (top < 0 || top > element.clientHeight - 40) element.scrollTop += top - element.clientHeight / 3;
}

function showCode(step) {
  const method = run.methods[step.method], source = run.sources[method.source], line = rowOf(step)[1];
  byId('source-name').textContent = line < 0 ? source.name : `${source.name}, line ${line}`;
  byId('method-name').textContent = method.name;
  if (source.text === null) {
    byId('source').key = null;
    byId('source').replaceChildren(make('p', 'The source was not found. -XX:SourcePath= names folders to look in.'));
  } else {
    showListing(byId('source'), source, () => source.text.split(/\r\n|\r|\n/).map((text, i) => [i + 1, text]),
                i => i + 1 === line ? 'current' : '');
  }
  showListing(byId('bytecode'), method, () => method.code.map(row => [row[0], row[2]]),
              i => method.code[i][0] === step.bci && step.kind !== CALL ? 'current' : method.code[i][1] === line ? 'same-line' : '');
}

function makeTable(caption) {
  const table = make('table');
  table.append(make('caption', caption));
  return table;
}

function addHeading(table, text) {
  table.insertRow().append(Object.assign(make('th', text), {colSpan: 2}));
}

function addRow(table, name, value, hasChanged) {
  const cell = make('td', spell(value), hasChanged ? 'changed' : '');
  if (typeof value === 'number') {
    cell.classList.add('reference');
    cell.dataset.to = value;
  }
  table.insertRow().append(make('th', name), cell);
}

// A variable's scope starts just after the store that sets it.
function nameOfLocal(step, local) {
  const method = run.methods[step.method];
  const next = step.kind === CALL ? 0 : method.code.find(row => row[0] > step.bci)?.[0];
  const covering = bci => method.variables.find(([start, length, slot]) => slot === local && bci >= start && bci < start + length);
  return `${local} ${(covering(step.bci) ?? covering(next))?.[3] ?? ''}`.trim();
}

function makeFrame(step, callee) {
  const table = makeTable(run.methods[step.method].name + (callee ? ` at ${callee.call.from}` : ''));
  const before = callee ? undefined : step.before;
  addHeading(table, 'locals');
  step.locals.forEach((value, i) => addRow(table, nameOfLocal(step, i), value, before && before.locals[i] !== value));
  addHeading(table, step.stack.length > 0 ? 'operand stack, top first' : 'operand stack: empty');
  for (let i = step.stack.length - 1; i >= 0; i--) addRow(table, i, step.stack[i], before && before.stack[i] !== step.stack[i]);
  return table;
}

// Returns the values in them.
function showFrames(step) {
  const tables = [], values = [step.outcome];
  for (let frame = step, callee; frame && tables.length < MOST_FRAMES; callee = frame, frame = frame.caller) {
    tables.push(makeFrame(frame, callee));
    values.push(...frame.locals, ...frame.stack);
  }
  if (step.depth >= MOST_FRAMES) tables.push(make('p', `and ${step.depth + 1 - MOST_FRAMES} older frames`));
  if (step.statics.length > 0) tables.push(makeTable('static fields'));
  for (const [name, value] of step.statics) addRow(tables.at(-1), name, value, false);
  byId('frames').replaceChildren(...tables);
  return [...values, ...step.statics.map(([, value]) => value)];
}

function makeObject(number, index) {
  const state = stateOf(number, index), before = state.index === index ? stateOf(number, index - 1) : undefined;
  const table = makeTable(spell(number));
  table.id = `object-${number}`;
  state.parts.forEach(([name, value], i) => addRow(table, name, value, before && before.parts[i][1] !== value));
  if (state.more > 0) addHeading(table, `and ${state.more} more`);
  return table;
}

// Each object stands in the column for its distance from the frames.
function showObjects(index, roots) {
  const left = new Set(run.steps[index].shown), columns = [];
  for (let reached = roots; (reached = reached.filter(value => left.delete(value))).length > 0;) {
    columns.push(make('div', '', 'column'));
    columns.at(-1).append(...reached.map(number => makeObject(number, index)));
    reached = reached.flatMap(number => stateOf(number, index).parts.map(([, value]) => value));
  }
  byId('objects').replaceChildren(...columns);
}

function drawArrows() {
  const origin = byId('memory').getBoundingClientRect();
  let lines = '';
  for (const cell of byId('memory').querySelectorAll('.reference')) {
    const target = byId(`object-${cell.dataset.to}`)?.caption.getBoundingClientRect(), from = cell.getBoundingClientRect();
    if (!target) continue;
    const side = target.left > from.right ? -1 : 1;
    const [x1, y1] = [from.right - origin.left, from.top + from.height / 2 - origin.top];
    const [x2, y2] = [(side < 0 ? target.left : target.right) - origin.left, target.top + target.height / 2 - origin.top];
    lines += `M${x1} ${y1}C${x1 + 30} ${y1} ${x2 + 30 * side} ${y2} ${x2} ${y2}m${7 * side} -4L${x2} ${y2}l${7 * side} 4`;
  }
  const path = document.createElementNS('http://www.w3.org/2000/svg', 'path');
  path.setAttribute('d', lines);
  byId('arrows').replaceChildren(path);
}

// The nearest step in a direction that passes a test, or else the last one that way.
function seek(index, direction, test) {
  do index += direction; while (run.steps[index] && !test(run.steps[index], run.steps[index + 1]));
  return index;
}

const isOnSameLine = (a, b) => a?.call === b?.call && rowOf(a)[1] === rowOf(b)[1];

const stepsView = {
  element: byId('steps'), button: byId('show-steps'), noun: 'step', count: run.steps.length, index: 0,
  notice: run.stepsAreCut ? `The recording reached its limit of ${run.limit} bytes. The program went on after step ${run.steps.length}; -XX:RecordLimit= raises the limit, and -XX:Trace= chooses fewer methods.`
    : run.steps.length === 0 ? 'No traced method ran.' : '',
  // To where the next or the last line has been finished.
  byLine: (index, direction) => seek(index, direction, (step, next) => !isOnSameLine(step, next)),
  out: index => seek(index, 1, step => step.thread === run.steps[index].thread && step.depth < run.steps[index].depth),
  show(index) {
    const step = run.steps[index];
    showCode(step);
    showObjects(index, showFrames(step));
    drawArrows();
    return `Thread “${step.call.name}”. ${describe(step)}`;
  },
};
