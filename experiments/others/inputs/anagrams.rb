# Blocks, hashes, strings and regular expressions.
Point = Struct.new(:x, :y) do
  def distance(other)
    (x - other.x).abs + (y - other.y).abs
  end
end

random = Random.new(7)
Integer(ARGV[0]).times do |round|
  words = Array.new(600) { Array.new(4) { (97 + random.rand(8)).chr }.join }
  groups = words.group_by { |word| word.chars.sort.join }
  key, members = groups.max_by { |name, list| [list.size, name] }
  doubled = words.join(' ').scan(/(\w)\1/).size
  points = Array.new(60) { Point.new(random.rand(99), random.rand(99)) }
  spread = points.combination(2).sum { |a, b| a.distance(b) }
  puts "#{round} #{key} #{members.size} #{doubled} #{spread}"
end
