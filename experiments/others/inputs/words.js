// Counts words, sorts and filters records, and takes them through JSON and regular expressions.
var seed = 7;
function below(bound) {
    seed = (seed * 16807) % 2147483647;
    return seed % bound;
}

function Account(name) {
    this.name = name;
    this.entries = [];
}
Account.prototype.balance = function () {
    return this.entries.reduce(function (sum, entry) { return sum + entry.amount; }, 0);
};

var syllables = "ka lo mi ra ten so vu pe dan or".split(" ");
for (var round = 0; round < Number(arguments[0]); round++) {
    var accounts = {};
    for (var i = 0; i < 1500; i++) {
        var name = syllables[below(10)] + syllables[below(10)];
        (accounts[name] = accounts[name] || new Account(name)).entries.push({day: below(365), amount: below(900) - 400});
    }
    var rows = Object.keys(accounts)
        .map(function (key) { return {name: key.toUpperCase(), balance: accounts[key].balance()}; })
        .sort(function (a, b) { return b.balance - a.balance || (a.name < b.name ? -1 : 1); });
    var text = JSON.stringify(rows);
    var vowels = text.replace(/[AEIOU]+/g, function (run) { return "<" + run.length + ">"; });
    print(round, JSON.parse(text)[0].name, vowels.length, text.match(/-\d+/g).length);
}
