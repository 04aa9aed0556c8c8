# Three programs in the styles that Python is used in: objects, generators, and strings in dictionaries.
# They import nothing, and sort whatever they take from a dictionary before reporting it.


def dice(state):
    def below(bound):
        cell[0] = cell[0] * 48271 % 2147483647
        return int(cell[0] % bound)
    cell = [state + 1]
    return below


class Cell(object):
    """A spreadsheet cell, which recomputes its formula when a cell that it reads has changed."""

    def __init__(self, formula, inputs):
        self.formula, self.inputs, self.readers, self.cached = formula, inputs, [], None
        for cell in inputs:
            cell.readers.append(self)

    @property
    def value(self):
        if self.cached is None:
            self.cached = self.formula([cell.value for cell in self.inputs]) % 10007
        return self.cached

    def invalidate(self):
        if self.cached is not None:
            self.cached = None
            for reader in self.readers:
                reader.invalidate()


def spreadsheet(below, scale):
    width = 20 * scale
    rows = [[Cell(lambda _, n=below(1000): n, []) for _ in xrange(width)]]
    for _ in xrange(5):
        rows.append([Cell((sum, max, min)[below(3)], [rows[-1][below(width)] for _ in xrange(2)])
                     for _ in xrange(width)])
    for _ in xrange(10):
        for cell in rows[0][below(10)::10]:
            cell.formula = lambda _, n=below(1000): n
            cell.invalidate()
        yield 'total %d' % sum(cell.value for cell in rows[-1])


def cafe(below, scale):
    """Simulates customers, each a coroutine that yields how long it waits, sharing three baristas."""
    def customer(arrival):
        now = yield arrival
        while not idle:
            now = yield 1 + below(9)
        barista = idle.pop()
        waits.append(now - arrival)
        yield 2 + below(8)
        idle.append(barista)

    idle, waits, agenda, now = range(3), [], {}, 0
    for number in xrange(100 * scale):
        process = customer(3 * number)
        agenda.setdefault(next(process), []).append(process)
    while agenda:
        for process in agenda.pop(now, ()):
            try:
                agenda.setdefault(now + process.send(now), []).append(process)
            except StopIteration:
                pass
        now += 1
    assert len(waits) == 100 * scale, 'every customer is served'
    yield 'closed at %d after a mean wait of %.3f' % (now, float(sum(waits)) / len(waits))


def web_log(below, scale):
    sections = 'beans brewing cart grinders search'.split()
    lines = ['10.0.%d.%d "GET /%s/%d" %d' % (below(scale), below(9), sections[below(5)], below(50), below(9000))
             for _ in xrange(150 * scale)]
    visits = {}
    for line in lines:
        host, request, size = [field.strip() for field in line.split('"')]
        visits.setdefault(host, []).append({'section': request.split('/')[1].title(), 'size': int(size)})
    for host, pages in sorted(visits.items(), key=lambda item: (-len(item[1]), item[0])):
        seen = sorted(set(page['section'] for page in pages))
        yield '{0:<12} {1:>8} {2}'.format(host, sum(page['size'] for page in pages), ', '.join(seen))


def main(seed, scale):
    below = dice(seed)
    return '\n'.join(line for program in (spreadsheet, cafe, web_log) for line in program(below, scale))
