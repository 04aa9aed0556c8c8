// Closures, dynamic calls, collection methods and interpolated strings.
class Order {
    int id
    String town
    int amount
}

def towns = ['Ash', 'Birch', 'Cedar', 'Elm', 'Fir', 'Oak']
def random = new Random(7)
args[0].toInteger().times { round ->
    def orders = (1..400).collect { new Order(id: it, town: towns[random.nextInt(6)], amount: random.nextInt(500)) }
    def totals = orders.findAll { it.amount > 50 }.groupBy { it.town }.collectEntries { town, list ->
        [town, list.sum { it.amount }]
    }
    def best = orders.sort(false) { -it.amount }.take(3)*.id
    println "$round ${totals.sort().collect { town, sum -> "$town=$sum" }.join(' ')} $best"
}
