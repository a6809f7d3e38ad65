import { script } from './script.ts';

/**
 * Locks jobs for a node. BullMQ's own script takes one job at a time, is refused by a full Redis, puts a job with no
 * priority before all that have one, and cannot step over a busy key. Its limits and its pause hold here as they do there.
 */
export const TAKE = script(`
local order = cjson.decode(ARGV[2])
local MOST_STEPS, MOST_NEW_LINES, MOST_BYTES = 1000, 1000, 8 * 2 ^ 20
local probe = redis.pcall('SETRANGE', own('none'), 0, '')
goOnWhenFull()

local counts = call('HMGET', own('counts'), 'cancels', 'resumes', 'lines', 'fullAt')
local hasRanked, hasLines, hasPauses = true, call('EXISTS', own('lines')) == 1, call('EXISTS', own('pauses')) == 1
local news = {
  cancels = tonumber(counts[1]) or 0, resumes = tonumber(counts[2]) or 0, lastLine = tonumber(counts[3]) or 0,
  isFull = type(probe) == 'table', hasPauses = hasPauses,
}
local reply, taken, steps, bytes = { '' }, {}, 0, 0
local time = hasPauses and redisNow()

local function note(list, item)
  news[list] = news[list] or {}
  table.insert(news[list], item)
end

local function pauseMs(name)
  return hasPauses and (tonumber(call('ZSCORE', own('pauses'), name)) or 0) - time or 0
end

local function hand(id, fields, line)
  for _, value in ipairs({ id, fields[1] or '', fields[2] or '', fields[3] or 0, fields[4] or 0, line }) do
    reply[#reply + 1] = value
  end
  taken[#taken + 1] = id
end

local function fieldsOf(id) return call('HMGET', key(id), 'name', 'data', 'ats', 'stc', 'cancelled') end

-- Draining a full Redis may take more memory than it frees, and is only allowed a tenth more.
local function isOverfull()
  if not news.isFull then return counts[4] and call('HDEL', own('counts'), 'fullAt') and false end
  local info = call('INFO', 'memory')
  local used, most = tonumber(string.match(info, 'used_memory:(%d+)')), tonumber(string.match(info, 'maxmemory:(%d+)'))
  if not counts[4] then call('HSET', own('counts'), 'fullAt', used) end
  news.isOverfull = used > 1.1 * math.max(counts[4] or used, most)
  return news.isOverfull
end

local function promote()
  local due = call('ZRANGEBYSCORE', key('delayed'), 0, (order.now + 1) * 4096 - 1, 'LIMIT', 0, MOST_STEPS)
  for _, id in ipairs(due) do
    call('ZREM', key('delayed'), id)
    call('HSET', key(id), 'delay', 0)
    call('HDEL', key(id), 'place')
    enqueue(id, 'LPUSH')
    announce('waiting', 'jobId', id, 'prev', 'delayed')
  end
  local first = call('ZRANGE', key('delayed'), 0, 0, 'WITHSCORES')[2]
  if first then news.waitMs = math.floor(first / 4096) - order.now end
end

-- How many jobs the cluster's limits allow.
local function allowance(meta)
  if pauseMs('') > 0 then
    news.waitMs = pauseMs('')
    return 0
  end
  -- BullMQ's own pause is this counter, set beyond any limit.
  local most = (tonumber(meta[3]) or 2 ^ 40) - (call('GET', key('limiter')) or 0)
  if most <= 0 then news.waitMs = call('PTTL', key('limiter')) + 1 end
  if meta[2] then most = math.min(most, meta[2] - call('LLEN', key('active'))) end
  return (meta[1] or isOverfull()) and 0 or most
end

-- Removes the first job of the queue, if its priority comes before this one.
local function pop(before)
  local ranked = hasRanked and call('ZRANGE', key('prioritized'), 0, 0, 'WITHSCORES') or {}
  hasRanked = ranked[1] ~= nil
  if not hasRanked and before == math.huge then return call('RPOP', key('wait')) end
  local listed = call('LINDEX', key('wait'), -1)
  local rankedAt = hasRanked and math.floor(ranked[2] / PLACES) or math.huge
  local listedAt = listed and math.min(priorityOf(listed), PLAIN) or math.huge
  if math.min(rankedAt, listedAt) >= before then return false end
  local function ageOf(id) return tonumber(call('HGET', key(id), 'timestamp')) or 0 end
  if listedAt < rankedAt or (listedAt == rankedAt and ageOf(listed) < ageOf(ranked[1])) then
    return call('RPOP', key('wait'))
  end
  call('ZREM', key('prioritized'), ranked[1])
  call('HSET', key(ranked[1]), 'place', ranked[2] % PLACES)
  return ranked[1]
end

local function admit(id, line)
  steps = steps + 1
  local name = (hasLines or hasPauses) and call('HGET', key(id), 'name')
  if name and name ~= line and (pauseMs(name) > 0 or (line == '' and call('ZSCORE', own('lines'), name))) then
    return park(id, name)
  end
  local fields = fieldsOf(id)
  if not fields[2] or fields[5] then return erase(id) end
  bytes = bytes + #fields[2]
  call('LPUSH', key('active'), id)
  call('SET', key(id .. ':lock'), order.token, 'PX', order.lockMs)
  call('HSET', key(id), 'processedOn', order.now, 'ats', (fields[3] or 0) + 1)
  call('XADD', key('events'), '*', 'event', 'active', 'jobId', id, 'prev', 'waiting')
  hand(id, fields, line)
end

local function takeUpTo(most)
  local function isDone() return #taken >= most or steps >= MOST_STEPS or bytes >= MOST_BYTES end
  local function takeFromQueue(before)
    while not isDone() do
      local id = pop(before)
      if not id then return true end
      admit(id, '')
    end
  end
  for _, wish in ipairs(order.lines) do
    local line, list, restMs = wish[1], own('line:' .. wish[1]), pauseMs(wish[1])
    if restMs > 0 then note('paused', { line, restMs }) end
    for _ = 1, restMs > 0 and 0 or wish[2] do
      local first = call('ZRANGE', list, 0, 0, 'WITHSCORES')
      if not first[1] or not takeFromQueue(math.floor(first[2] / PLACES) + (order.linesFirst and 0 or 1)) then break end
      call('ZREM', list, first[1])
      -- A dashboard may have removed or promoted it.
      if tonumber(call('ZSCORE', key('delayed'), first[1])) == PARKED then
        call('ZREM', key('delayed'), first[1])
        admit(first[1], line)
      end
    end
    if call('EXISTS', list) == 0 then
      call('ZREM', own('lines'), line)
      note('emptied', line)
    end
  end
  news.isEmpty = takeFromQueue(math.huge)
end

-- A client sends a command again if the answer was lost, and those jobs would wait for their locks to lapse.
local receipt = own('taken:' .. order.node)
local earlier = cjson.decode(call('GET', receipt) or '{}')
if earlier.token == order.token then
  for _, id in ipairs(earlier.ids) do
    if call('GET', key(id .. ':lock')) == order.token then hand(id, fieldsOf(id), '') end
  end
else
  promote()
  local meta = call('HMGET', key('meta'), 'paused', 'concurrency', 'max', 'duration')
  local most = allowance(meta)
  news.isShut = most <= 0
  if most > 0 then takeUpTo(math.min(most, order.count)) end
  if most > 0 and not news.isEmpty and call('EXISTS', key('wait'), key('prioritized')) > 0 then wakeNodes() end
  if #taken > 0 then
    call('SET', receipt, cjson.encode({ token = order.token, ids = taken }), 'PX', order.lockMs)
    if meta[3] and call('INCRBY', key('limiter'), #taken) == #taken then call('PEXPIRE', key('limiter'), meta[4]) end
  end
end

if news.lastLine ~= order.lastLine then
  local after = news.lastLine > order.lastLine and order.lastLine or 0
  local found = call('ZRANGEBYSCORE', own('lines'), after + 1, '+inf', 'WITHSCORES', 'LIMIT', 0, MOST_NEW_LINES)
  for index = 1, #found, 2 do note('newLines', found[index]) end
  if #found == 2 * MOST_NEW_LINES then news.lastLine, news.isEmpty = tonumber(found[#found]), nil end
end
reply[1] = cjson.encode(news)
return reply
`);
