import { createHash } from 'node:crypto';
import { PLAIN_PRIORITY } from '../../format/task-options.ts';

export interface Script {
  readonly name: string;
  readonly lua: string;
}

/**
 * What every script begins with. BullMQ's keys are `<queue>:<name>`, and ours are `<queue>@<name>`, which no pool's
 * percent-encoded name can give. Priorities are BullMQ's here: lower goes first, and 0 is none.
 */
const PRELUDE = `
local call = redis.call
local queue = ARGV[1]
local PLAIN, PLACES = ${PLAIN_PRIORITY}, 2 ^ 32
-- A parked job is delayed without end, so that BullMQ counts it and can remove it.
local PARKED = 2 ^ 53

local function key(name) return queue .. ':' .. name end
local function own(name) return queue .. '@' .. name end

-- A full Redis only refuses a script whose first write could take memory.
local function goOnWhenFull() call('DEL', own('none')) end

local function redisNow()
  local time = call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end

local function announce(...) call('XADD', key('events'), 'MAXLEN', '~', 10000, '*', 'event', ...) end
local function wakeNodes() call('ZADD', key('marker'), 0, '0') end

local function priorityOf(id)
  local priority = tonumber(call('HGET', key(id), 'priority')) or 0
  return priority > 0 and priority or PLAIN
end

-- A job keeps its first place, so that it comes back before younger ones.
local function scoreOf(id)
  local place = call('HGET', key(id), 'place')
  if not place then
    place = call('INCR', key('pc')) % PLACES
    call('HSET', key(id), 'place', place)
  end
  return priorityOf(id) * PLACES + place
end

local function enqueue(id, push)
  if priorityOf(id) == PLAIN and call('HEXISTS', key(id), 'place') == 0 then call(push, key('wait'), id)
  else call('ZADD', key('prioritized'), scoreOf(id), id) end
end

local function park(id, line)
  call('ZADD', key('delayed'), PARKED, id)
  call('ZADD', own('line:' .. line), scoreOf(id), id)
  call('HSET', key(id), 'line', line)
  if not call('ZSCORE', own('lines'), line) then
    call('ZADD', own('lines'), call('HINCRBY', own('counts'), 'lines', 1), line)
    wakeNodes()
  end
end

-- Returns whether the job was in a line.
local function unpark(id)
  local line = call('HGET', key(id), 'line')
  if not line or call('ZREM', own('line:' .. line), id) == 0 then return false end
  if call('EXISTS', own('line:' .. line)) == 0 then call('ZREM', own('lines'), line) end
  return line
end

local function releaseKey(id, deduplicationId)
  if deduplicationId and call('GET', key('de:' .. deduplicationId)) == id then call('DEL', key('de:' .. deduplicationId)) end
end

local function erase(id)
  call('DEL', key(id), key(id .. ':logs'))
end
`;

export function script(body: string): Script {
  const lua = PRELUDE + body;
  // Two versions of this package may share a client.
  return { name: `fyflow${createHash('sha1').update(lua).digest('hex')}`, lua };
}
