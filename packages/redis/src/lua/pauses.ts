/**
 * The pauses of a limit are one sorted set, by their ends. The member '' is a pause of the whole limit, and a key with '!'
 * before it has been resumed from that.
 */
export const PAUSES = `
local function pausesOf(limit) return KEYS[2 + #request.buckets + limit + 1] end

local hasPauses = {}
local function pausedUntil(limit, key)
  if hasPauses[limit] == nil then hasPauses[limit] = redis.call('EXISTS', pausesOf(limit)) == 1 end
  if not hasPauses[limit] then return 0 end
  local ends = redis.call('ZMSCORE', pausesOf(limit), key, '', '!' .. key)
  local own, whole, resumed = tonumber(ends[1]) or 0, tonumber(ends[2]) or 0, tonumber(ends[3]) or 0
  return math.max(own, whole > resumed and whole or 0)
end

local function changePause(change)
  local set, key = pausesOf(change.limit), change.key
  local whole = redis.call('ZSCORE', set, '')
  if change.ms then
    -- A little later at least, which outdates every resume from the last one.
    local least = key == '' and whole and whole + 0.01 or 0
    redis.call('ZADD', set, 'GT', string.format('%.3f', math.max(least, now + change.ms)), key)
  elseif key == '' then redis.call('DEL', set)
  else
    redis.call('ZREM', set, key)
    if whole then redis.call('ZADD', set, whole, '!' .. key) end
  end
  redis.call('ZREMRANGEBYSCORE', set, '-inf', string.format('%.3f', now))
  local last = redis.call('ZRANGE', set, -1, -1, 'WITHSCORES')[2]
  if last then redis.call('PEXPIRE', set, lifeOf(last - now)) end
  local limit = request.limits[change.limit + 1]
  return { type = 'pause', name = limit.name, key = key, ms = change.ms, sender = request.sender, member = limit.member }
end
`;
