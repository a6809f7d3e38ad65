// The scripts of a caller. Each is safe to run twice, and works on a full Redis.
import { script } from './script.ts';

export const LAST_EVENT = script(`
local last = call('XREVRANGE', key('events'), '+', '-', 'COUNT', 1)[1]
return last and last[1] or '0'
`);

/** For each id, up to 8 MB: its state, its `returnvalue` or `failedReason`, and its `outcome`. */
export const LOOK_UP = script(`
local answers, bytes = {}, 0
for index = 2, #ARGV do
  local job = key(ARGV[index])
  local fields = call('HMGET', job, 'timestamp', 'finishedOn', 'returnvalue', 'failedReason', 'outcome')
  local state = fields[2] and (fields[3] and 'completed' or 'failed') or (fields[1] and 'open' or 'missing')
  local text, outcome = fields[3] or fields[4] or '', fields[5] or ''
  answers[#answers + 1] = { state, text, outcome }
  bytes = bytes + #text + #outcome
  if bytes > 8 * 2 ^ 20 then break end
end
return answers
`);

/** For each job: its id, a waiter, and whether that still waits. Pruning spares such a job for a while. */
export const NOTE_WAITERS = script(`
goOnWhenFull()
for index = 2, #ARGV, 3 do
  local job, field = key(ARGV[index]), 'waiter:' .. ARGV[index + 1]
  if ARGV[index + 2] == '0' then call('HDEL', job, field)
  elseif call('EXISTS', job) == 1 then call('HSET', job, field, 1) end
end
`);

export const READ_REPORT = script(`return call('HGET', own('reports'), ARGV[2])`);

/**
 * A shared job's id, a further caller and its priority, for each. Answers 0 where all callers have left meanwhile.
 * The job gets the priority of its most urgent caller.
 */
export const JOIN = script(`
goOnWhenFull()
local answers = {}
for index = 2, #ARGV, 3 do
  local id, caller, priority = ARGV[index], ARGV[index + 1], tonumber(ARGV[index + 2])
  local fields = call('HMGET', key(id), 'timestamp', 'cancelled')
  local isThere = fields[1] and not fields[2]
  answers[#answers + 1] = isThere and 1 or 0
  if isThere and call('HSETNX', key(id), 'caller:' .. caller, 1) == 1 then call('HINCRBY', key(id), 'callers', 1) end
  if isThere and priority < priorityOf(id) then
    local line = unpark(id)
    local wasQueued = not line and (call('ZREM', key('prioritized'), id) == 1 or call('LREM', key('wait'), 1, id) == 1)
    call('HSET', key(id), 'priority', priority)
    if line then park(id, line) elseif wasQueued then enqueue(id, 'LPUSH') end
  end
end
return answers
`);

/**
 * A job's id and a caller that leaves it, for each. The caller who stored a job is known by the job's own id. Once all
 * have left, a waiting job is removed, and one that a node holds is marked for that node to find.
 */
export const WITHDRAW = script(`
goOnWhenFull()
local wait = key('wait')
-- To search a long list for each job would stall Redis. An id with no job is dropped when it comes to either end.
local isShort = call('LLEN', wait) <= 10000

local function isLastToLeave(id, caller)
  if caller == id then call('HSET', key(id), 'left', 1)
  elseif call('HDEL', key(id), 'caller:' .. caller) == 1 then call('HINCRBY', key(id), 'callers', -1) end
  local fields = call('HMGET', key(id), 'left', 'callers')
  return fields[1] and (tonumber(fields[2]) or 0) == 0
end

for index = 2, #ARGV, 2 do
  local id = ARGV[index]
  local fields = call('HMGET', key(id), 'timestamp', 'finishedOn', 'deid')
  if fields[2] and ARGV[index + 1] == id then call('HDEL', key(id), 'waiter:')
  elseif fields[1] and not fields[2] and isLastToLeave(id, ARGV[index + 1]) then
    releaseKey(id, fields[3])
    if call('EXISTS', key(id .. ':lock')) == 1 then
      call('HSET', key(id), 'cancelled', 1)
      call('HINCRBY', own('counts'), 'cancels', 1)
    else
      unpark(id)
      local found = call('ZREM', key('delayed'), id) + call('ZREM', key('prioritized'), id)
      if found == 0 and isShort then call('LREM', wait, 1, id) end
      erase(id)
      announce('removed', 'jobId', id, 'prev', 'wait')
    end
  end
end

for index, pop in pairs({ [0] = 'LPOP', [-1] = 'RPOP' }) do
  while call('EXISTS', key(call('LINDEX', wait, index) or '')) == 0 and call(pop, wait) do end
end
`);

/** The name of the jobs whose pause ends, or nothing for every pause. */
export const RESUME = script(`
goOnWhenFull()
if ARGV[2] then call('ZREM', own('pauses'), ARGV[2])
else
  call('DEL', own('pauses'))
  if (tonumber(call('GET', key('limiter'))) or 0) >= 2 ^ 40 then call('DEL', key('limiter')) end
end
call('HINCRBY', own('counts'), 'resumes', 1)
wakeNodes()
`);
