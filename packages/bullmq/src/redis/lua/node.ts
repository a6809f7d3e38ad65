// The other scripts of a node. Each is safe to run twice.
import { script } from './script.ts';

/** `lockMs`, then an id and a token for each job. BullMQ's own renewal is refused by a full Redis. */
export const RENEW = script(`
local states = {}
for index = 3, #ARGV, 2 do
  local id, state = ARGV[index], 'lost'
  if call('GET', key(id .. ':lock')) == ARGV[index + 1] then
    call('PEXPIRE', key(id .. ':lock'), ARGV[2])
    state = call('HEXISTS', key(id), 'cancelled') == 1 and 'cancelled' or 'held'
  end
  states[#states + 1] = state
end
return states
`);

/**
 * The time, whether memory is short, and then for each job: its id, its token, its next state, its new data, a value, its `outcome`, and whether
 * that is awaited. The value is the text of an outcome, the end of a delay, or a line. The last four may be empty.
 * A job whose lock is gone is left alone: an earlier try has settled it, or it is another node's.
 */
export const SETTLE = script(`
goOnWhenFull()
local now, returned, hasWork = ARGV[2], {}, false

local function finish(id, state, text, outcome, deduplicationId)
  local field = state == 'completed' and 'returnvalue' or 'failedReason'
  call('HSET', key(id), field, text, 'finishedOn', now, 'atm', 1)
  if outcome ~= '' then call('HSET', key(id), 'outcome', outcome) end
  if ARGV[3] == '1' and state == 'completed' then
    call('HDEL', key(id), 'name', 'data', 'opts', 'delay', 'priority', 'processedOn', 'ats', 'atm', 'progress')
  end
  releaseKey(id, deduplicationId)
  call('ZADD', key(state), now, id)
  announce(state, 'jobId', id, field, text, 'prev', 'active')
end

for index = 4, #ARGV, 7 do
  local id, token, state, data, value, outcome, awaited = unpack(ARGV, index, index + 6)
  if call('GET', key(id .. ':lock')) == token then
    local fields = call('HMGET', key(id), 'cancelled', 'deid', 'left')
    call('DEL', key(id .. ':lock'))
    call('LREM', key('active'), -1, id)
    if data ~= '' then call('HSET', key(id), 'data', data) end
    if awaited ~= '' and not fields[3] then call('HSET', key(id), 'waiter:', 1) end
    if state == 'completed' or state == 'failed' then finish(id, state, value, outcome, fields[2])
    elseif fields[1] then erase(id)
    elseif state == 'delayed' then
      call('ZADD', key('delayed'), value * 4096, id)
      call('HSET', key(id), 'delay', math.max(0, value - now))
      announce('delayed', 'jobId', id, 'delay', value)
      hasWork = true
    elseif value ~= '' then park(id, value)
    else returned[#returned + 1] = id end
  end
end
for index = #returned, 1, -1 do
  enqueue(returned[index], 'RPUSH')
  announce('waiting', 'jobId', returned[index], 'prev', 'active')
end
if hasWork or #returned > 0 then wakeNodes() end
`);

/** Brings back the jobs whose locks have lapsed, unless a node has looked in the last so many ms. BullMQ's own search is refused by a full Redis. */
export const RECOVER = script(`
goOnWhenFull()
if not call('SET', own('searched'), 1, 'PX', ARGV[2], 'NX') then return end
for _, id in ipairs(call('LRANGE', key('active'), 0, -1)) do
  if call('EXISTS', key(id .. ':lock')) == 0 then
    call('LREM', key('active'), 1, id)
    call('HINCRBY', key(id), 'stc', 1)
    enqueue(id, 'RPUSH')
    announce('stalled', 'jobId', id)
    wakeNodes()
  end
end
`);

/** The name of the jobs to hold, or nothing for all, and for how long. A longer pause stays. */
export const PAUSE = script(`
goOnWhenFull()
local ends = redisNow() + ARGV[3]
if ends > (tonumber(call('ZSCORE', own('pauses'), ARGV[2])) or 0) then call('ZADD', own('pauses'), ends, ARGV[2]) end
`);

/** Those of these names that have no pause. */
export const UNPAUSED = script(`
local names = {}
for index = 2, #ARGV do
  if not call('ZSCORE', own('pauses'), ARGV[index]) then names[#names + 1] = ARGV[index] end
end
return names
`);

/**
 * A job's id, its report, and perhaps a detail that is too large for the events. The newest 8 MB of those are kept
 * aside for a minute, in a hash that also has their bounds.
 */
export const REPORT = script(`
local id, report, detail, aside = ARGV[2], ARGV[3], ARGV[4], own('reports')
if call('EXISTS', key(id)) == 0 then return end
if detail then
  local last = call('HINCRBY', aside, 'last', 1)
  local name = id .. ':' .. last
  call('HSET', aside, last, name, name, detail)
  local bytes = call('HINCRBY', aside, 'bytes', #detail)
  while bytes > math.max(8 * 2 ^ 20, #detail) do
    local oldest = call('HINCRBY', aside, 'dropped', 1)
    local dropped = call('HGET', aside, oldest)
    bytes = call('HINCRBY', aside, 'bytes', -call('HSTRLEN', aside, dropped))
    call('HDEL', aside, oldest, dropped)
  end
  call('PEXPIRE', aside, 60000)
  report = cjson.encode({ type = cjson.decode(report).type, aside = name })
end
call('HSET', key(id), 'progress', report)
announce('progress', 'jobId', id, 'data', report)
`);

/**
 * The time, and that before which finished jobs go. Returns whether more are due. An outcome that a caller has yet to
 * see gets a minute, and so do events, which BullMQ trims only by their number.
 */
export const PRUNE = script(`
goOnWhenFull()
local now, before, GRACE_MS, MOST = tonumber(ARGV[2]), tonumber(ARGV[3]), 60000, 1000
local hasMore = 0

local function isAwaited(id)
  if now >= (call('HGET', key(id), 'finishedOn') or 0) + GRACE_MS then return false end
  return string.find(table.concat(call('HKEYS', key(id)), ' '), 'waiter:', 1, true)
end

for _, state in ipairs({ 'completed', 'failed' }) do
  local ids = call('ZRANGEBYSCORE', key(state), 0, before, 'LIMIT', 0, MOST)
  for _, id in ipairs(ids) do
    if isAwaited(id) then call('ZADD', key(state), before + 1000, id)
    else
      erase(id)
      call('ZREM', key(state), id)
    end
  end
  if #ids == MOST then hasMore = 1 end
end
local time = redisNow()
call('ZREMRANGEBYSCORE', own('pauses'), 0, time)
-- Redis knows MINID from 6.2 on.
redis.pcall('XTRIM', key('events'), 'MINID', time - GRACE_MS)
return hasMore
`);
