-- For wrk: asks for the positions of a file in turn, each thread from its own place in it.
--     wrk -s random_positions.lua URL -- GAME FILE

local threads = 0

function setup(thread)
    thread:set("asked", threads * 50021)
    threads = threads + 1
end

function init(arguments)
    requests = {}
    for position in io.lines(arguments[2]) do
        requests[#requests + 1] = wrk.format("GET", "/api/" .. arguments[1] .. "/" .. position)
    end
end

function request()
    asked = asked + 1
    return requests[asked % #requests + 1]
end

function done(summary, latency)
    local errors = summary.errors
    print("failures", errors.connect + errors.read + errors.write + errors.status + errors.timeout)
    print("rate", summary.requests / summary.duration * 1e6)
    print("latency", latency:percentile(99) / 1e6)
end
