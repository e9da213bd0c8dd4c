# Has an unmodified Ruby port draw the listing's random numbers, and never sleep. RUBYOPT names this file.
module ApplesoftRnd
  NUMBERS = File.read(ENV.fetch("APPLESOFT_RND")).split
  LOG = File.open(ENV.fetch("APPLESOFT_DRAWS"), "a")
  SPARED = ENV.fetch("APPLESOFT_SPARED", "").split("\n")
  OWN = Random.new(0).method(:rand)
  LOG.sync = STDOUT.sync = true

  def self.draw
    caller = caller_locations.find { |each| each.path != __FILE__ && !each.path.start_with?("<internal:") }
    place = "#{File.basename(caller.path)}:#{caller.lineno}"
    return OWN.call if SPARED.include?(place)

    LOG.puts("#{STDOUT.stat.size} #{place}")
    Float(NUMBERS.shift || raise("the port has drawn far more random numbers than the listing"))
  end

  # Each choice among n things is INT(n * RND(1)), as a listing would write it.
  def self.rand(limit = nil)
    case limit
    when nil, 0 then draw
    when Integer then (limit.abs * draw).floor
    when Range
      low, high = limit.begin, limit.end
      low + ([low, high].all?(Integer) ? rand(limit.size) : (high - low) * draw)
    else limit * draw
    end
  end

  module Generator
    def rand(limit = nil) = ApplesoftRnd.rand(limit)
  end

  module Choices
    def sample(*count, **) = super(*count, random: ApplesoftRnd)
    def shuffle(**) = super(random: ApplesoftRnd)
    def shuffle!(**) = super(random: ApplesoftRnd)
  end

  [Random, Random.singleton_class].each { |each| each.prepend(Generator) }
  Array.prepend(Choices)
end

module Kernel
  remove_method :rand, :sleep
  singleton_class.remove_method :rand, :sleep

  def rand(limit = nil) = ApplesoftRnd.rand(limit.is_a?(Float) ? limit.to_i : limit)
  def sleep(seconds = 0) = seconds
  module_function :rand, :sleep
end
