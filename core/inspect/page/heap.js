
// The view of the heap. `run.pictures` has {title, step, blocks} for each moment, with the blocks as heap_map.h
// describes them, and `run.spaces` the name of each kind of block.

const [BLOCK_KB, BLOCK_COLUMNS, BLOCK_ROWS] = [32, 16, 8];
const OPACITIES = [0, 0.5, 0.65, 0.8, 1];
const SPACE_COLOURS = ['#ffffff', '#d9c8f2', '#94c2fa', '#d8d8c2', '#a5e3ac', '#f4c0c0'];
const [OWN_COLOUR, OTHER_COLOUR] = ['#d4490b', '#2b3442'];

// A block has the same place in every picture. A long run of blocks that are never used takes one place.
const places = new Map();
let placeCount = 0;
const gaps = new Set();
{
  const used = new Set(run.pictures.flatMap(picture => picture.blocks.map(([index]) => index)));
  let last = 0;
  for (const index of [...used].sort((a, b) => a - b)) {
    if (index - last > 16) gaps.add(placeCount++); else placeCount += index - last - 1;
    places.set(index, placeCount++);
    last = index;
  }
}

const levelOf = letter => letter.toLowerCase().charCodeAt(0) - 'a'.charCodeAt(0);

// The largest cells with which all the blocks fit, or else the smallest.
function layOut() {
  const room = byId('blocks').parentElement;
  for (let cell = 6; ; cell--) {
    const edge = Math.min(cell, 4); // A full block shows the colour of its space only there.
    const width = BLOCK_COLUMNS * cell + 2 * edge + 1, height = BLOCK_ROWS * cell + 2 * edge + 1;
    const across = Math.max(1, Math.floor((room.clientWidth - 32) / width)), down = Math.ceil(placeCount / across);
    if (cell === 1 || down * height <= room.clientHeight - 16) return {cell, edge, width, height, across, down};
  }
}

function drawBlocks(picture) {
  const {cell, edge, width, height, across, down} = layOut(), canvas = byId('blocks'), pen = canvas.getContext('2d');
  const corner = place => [place % across * width, Math.floor(place / across) * height];
  [canvas.width, canvas.height] = [across * width, down * height];
  pen.strokeStyle = '#dde1e7';
  for (let place = 0; place < placeCount; place++) {
    const [x, y] = corner(place);
    if (gaps.has(place)) pen.fillText('…', x + width / 2 - 6, y + height / 2);
    else pen.strokeRect(x + 0.5, y + 0.5, width - 2, height - 2);
  }
  for (const [index, kind, cells] of picture.blocks) {
    const [x, y] = corner(places.get(index));
    pen.globalAlpha = 1;
    pen.fillStyle = SPACE_COLOURS[kind];
    pen.fillRect(x, y, width - 1, height - 1);
    [...cells].forEach((letter, i) => {
      pen.globalAlpha = OPACITIES[levelOf(letter)];
      pen.fillStyle = letter < 'a' ? OWN_COLOUR : OTHER_COLOUR;
      pen.fillRect(x + edge + i % BLOCK_COLUMNS * cell, y + edge + Math.floor(i / BLOCK_COLUMNS) * cell, cell, cell);
    });
  }
}

function showLegend(picture) {
  const entry = (colour, text) => {
    const span = make('span', text);
    span.prepend(make('i'));
    span.firstChild.style.background = colour;
    return span;
  };
  const spaces = run.spaces.flatMap((name, kind) => {
    const count = picture.blocks.filter(block => block[1] === kind).length;
    return count === 0 ? [] : entry(SPACE_COLOURS[kind], `${name}, ${count} blocks: garbage or room`);
  });
  byId('legend').replaceChildren(entry(OWN_COLOUR, 'reachable, of the program’s classes'), entry(OTHER_COLOUR, 'reachable, other'),
                                 ...spaces, entry(SPACE_COLOURS[0], `a free block of ${BLOCK_KB} KB`));
}

const heapView = {
  element: byId('heap'), button: byId('show-heap'), noun: 'picture', count: run.pictures.length, index: 0,
  notice: run.picturesAreCut ? `The recording reached its limit of ${run.limit} bytes, and lacks later pictures; -XX:RecordLimit= raises the limit, and a smaller -Xmx makes each picture smaller.`
    : run.pictures.length === 1 ? 'The program caused no collection. Try a small heap, such as -Xmx4m, or -XX:StressGC=256k.' : '',
  byLine: (index, direction) => index + 2 * direction,
  show(index) {
    const picture = run.pictures[index];
    showLegend(picture);
    drawBlocks(picture);
    return picture.title + (picture.step < run.steps.length ? `, after step ${picture.step}` : '');
  },
};
