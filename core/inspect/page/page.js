
// The controls, which both views share.

let view = stepsView;

function go(index) {
  view.index = Math.max(0, Math.min(index, view.count - 1));
  Object.assign(byId('position'), {max: Math.max(view.count - 1, 0), value: view.index});
  byId('counter').textContent = `${view.noun} ${Math.min(view.index + 1, view.count)} of ${view.count}`;
  byId('status').textContent = view.count > 0 ? view.show(view.index) : '';
}

function choose(chosen) {
  view = chosen;
  for (const each of [stepsView, heapView]) {
    each.element.hidden = each !== view;
    each.button.setAttribute('aria-pressed', each === view);
  }
  for (const id of ['out', 'back-line', 'forward-line']) byId(id).hidden = view !== stepsView;
  Object.assign(byId('notice'), {textContent: view.notice, hidden: view.notice === ''});
  go(view.index);
}

const actions = [
  ['first', 'Home', () => go(0)],
  ['back-line', 'ArrowUp', () => go(view.byLine(view.index, -1))],
  ['back', 'ArrowLeft', () => go(view.index - 1)],
  ['forward', 'ArrowRight', () => go(view.index + 1)],
  ['forward-line', 'ArrowDown', () => go(view.byLine(view.index, 1))],
  ['out', 'o', () => go(view.out?.(view.index) ?? view.index)],
  ['last', 'End', () => go(view.count - 1)],
  ['show-steps', 's', () => choose(stepsView)],
  ['show-heap', 'h', () => choose(heapView)],
];

for (const [id, , act] of actions) byId(id).addEventListener('click', act);
document.addEventListener('keydown', event => {
  const action = actions.find(([, key]) => key.toLowerCase() === event.key.toLowerCase());
  if (!action || event.ctrlKey || event.altKey || event.metaKey) return;
  event.preventDefault();
  action[2]();
});
byId('position').addEventListener('input', event => go(+event.target.value));
window.addEventListener('resize', () => go(view.index));

// The source launcher puts its own name first.
document.title = byId('command').textContent = run.command.replace(/^jdk\.compiler\/\S+ /, '') || 'Cupper';
byId('modules').textContent = run.modules;
choose(location.hash === '#heap' ? heapView : stepsView);
