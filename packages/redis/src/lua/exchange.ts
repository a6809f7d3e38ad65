import { BUCKET } from './bucket.ts';
import { LINE } from './line.ts';
import { PAUSES } from './pauses.ts';

/**
 * Answers a `StoreRequest`, which is `ARGV[1]`. `ARGV[2]` is the channel for news. `KEYS` are the end of a recovery, the sender's
 * last serial number, the buckets, and the pauses of each limit.
 */
export const EXCHANGE = `
local request = cjson.decode(ARGV[1])
local clock = redis.call('TIME')
local now = clock[1] * 1000 + clock[2] / 1000
local stored = redis.call('MGET', unpack(KEYS, 1, 2 + #request.buckets))
local recoveryEnd, applied = tonumber(stored[1]) or 0, tonumber(stored[2]) or 0
local calls = {}

local function lifeOf(ms) return string.format('%.0f', math.min(2 ^ 52, math.ceil(ms) + 1)) end

-- A user that may not publish still has its limits, and its waiters ask again by themselves.
local function publish(channel, news) redis.pcall('PUBLISH', channel, cjson.encode(news)) end

local function recoverUntil(time)
  if time <= recoveryEnd then return end
  recoveryEnd = time
  redis.call('SET', KEYS[1], string.format('%.3f', time), 'PX', lifeOf(time - now))
end

local isBehind = request.acknowledged > applied
-- The record that a long delayed request speaks of may simply have expired.
if request.serial <= applied or (isBehind and now >= request.acknowledgedUntil) then
  return string.format('{"outcome":"late","time":%.3f}', now)
end
if isBehind then
  if recoveryEnd <= now then
    recoverUntil(now + request.leaseMs)
    publish(ARGV[2], { { type = 'lost' } })
  end
  return string.format('{"outcome":"lost","time":%.3f}', now)
end
if request.isRestoring then recoverUntil(now + request.leaseMs / 2) end
${PAUSES}${BUCKET}${LINE}
-- Spare room is at most this part of what is free, and a member's share is remembered for at least this long.
local SPARE_SHARE, LEAST_MEMORY_MS = 1 / 8, 1000

local function memberOf(b, id)
  for _, member in ipairs(b.members) do
    if member.id == id then return member end
  end
  local member = { id = id, claim = 0, served = 0 }
  b.members[#b.members + 1] = member
  return member
end

-- The report itself becomes the view.
local function applyReport(view, b, id)
  local keepMs, shortestMs, maxCost = view.spacingMs or 0, NEVER, NEVER
  for _, window in ipairs(view.windows) do
    keepMs, shortestMs, maxCost = max(keepMs, window.windowMs), min(shortestMs, window.windowMs), min(maxCost, window.limit)
  end
  -- The log serves the longest window of any process that has lately used it.
  if keepMs >= b.keepMs or b.keepUntil <= now then b.keepMs, b.keepUntil = keepMs, now + keepMs end
  local own, spent, refunds = memberOf(b, id), view.spent, view.refunds
  local isNew = not own.forgetAt
  view.bucket, view.own, view.maxCost, view.shortestMs, view.reachMs = b, own, maxCost, shortestMs, max(keepMs, PING_MS)
  local growth = view.claim - own.claim
  for at = 1, spent and #spent or 0, 3 do
    if spent[at] > applied then
      record(b.log, now - spent[at + 1], spent[at + 2])
      growth = growth + spent[at + 2]
    end
  end
  view.hasGrown = growth > ROUNDING
  for at = 1, refunds and #refunds or 0, 2 do refund(b, refunds[at], refunds[at + 1]) end
  if view.startedMsAgo then b.startedAt = max(b.startedAt, now - view.startedMsAgo) end
  own.claim, own.isOpening, own.hasSpare = view.claim, view.isOpening, nil
  own.leaseEnd = (view.claim > 0 or view.isOpening) and now + request.leaseMs or nil
  own.forgetAt = now + LEAST_MEMORY_MS + min(shortestMs, 4 * request.leaseMs)
  own.backlog, own.backlogEnd = view.backlog, view.backlog and now + request.leaseMs
  if not view.isWaiting then own.wait = nil end
  if view.isDue and own.wait then
    local wait = own.wait
    wait.readyAt, wait.dueAt, wait.heardAt, wait.leavesAt, wait.isCalled = now, now, now, now + PING_MS, nil
  end
  catchUp(view, isNew)
end

local function take(view, amount)
  local own = view.own
  own.claim, own.served, own.leaseEnd, own.wait = own.claim + amount, own.served + amount, now + request.leaseMs, nil
  own.isOpening = view.spacingMs and true
  view.hasGranted = true
end

local views, granted, spare, refusals = request.buckets, {}, {}, {}

-- It waits at the bucket that holds it longest. A starved task keeps its place at the others too, unless that is far off.
local function refuse(number, ask, count, isStarved, starvedAt)
  local worst, waitMs, plainMs, ahead = nil, -1, nil, nil
  for at, index in ipairs(ask.buckets) do
    if startsFor(views[index + 1], ask.costs[at], starvedAt) == 0 then
      local ms, plain, before = outlook(views[index + 1], ask.costs[at], starvedAt)
      if ms > waitMs then worst, waitMs, plainMs, ahead = at, ms, plain, before end
    end
  end
  local view, cost = views[ask.buckets[worst] + 1], ask.costs[worst]
  local retryMs = retryMsFor(view, waitMs, plainMs, ahead)
  local knownMs = waitMs < NEVER and waitMs or (plainMs > 0 and plainMs < NEVER) and plainMs or nil
  joinLine(view, cost, count, isStarved, starvedAt, waitMs, plainMs, retryMs)
  for at, index in ipairs(starvedAt and ask.buckets or {}) do
    local other = views[index + 1]
    -- A place at a bucket that spaces its starts shuts it.
    local isNear = other.spacingMs and (knownMs or NEVER) <= other.spacingMs
      or not other.spacingMs and (knownMs or 0) <= max(PING_MS, other.shortestMs)
    if at ~= worst and isNear then joinLine(other, ask.costs[at], 1, isStarved, starvedAt, 0, 0, retryMs) end
  end
  refusals[#refusals + 1] = cjson.encode({
    ask = number, bucket = ask.buckets[worst], waitMs = knownMs, retryMs = retryMs,
    isHolding = isStarved or claimed(view.bucket) + cost <= view.maxCost + ROUNDING,
  })
end

-- Each turn is cut short while others wait, who may then have been served less.
local function grant(number, ask)
  for _, index in ipairs(ask.buckets) do
    if views[index + 1].hasRefused then return 0 end
  end
  local left, starvedAt = ask.count, ask.starvedMs and now - ask.starvedMs
  while left > 0 do
    local starts = starvedAt and 1 or left
    for at, index in ipairs(ask.buckets) do starts = min(starts, startsFor(views[index + 1], ask.costs[at], starvedAt)) end
    if starts == 0 then
      refuse(number, ask, left, left == ask.count and ask.isStarved or nil, starvedAt)
      break
    end
    for at, index in ipairs(ask.buckets) do take(views[index + 1], starts * ask.costs[at]) end
    left, starvedAt = left - starts, nil
  end
  return ask.count - left
end

local function spareOf(view)
  -- A debt may have taken the room that others hold to spare.
  if view.hasGrown and roomOf(view) < -ROUNDING then callSpare(view) end
  if isContended(view.bucket) then
    callDue(view)
    return -1
  end
  if not view.hasGranted then return 0 end
  local amount = view.spare and max(0, floor(min(view.spare, (roomOf(view) - reservedAgainst(view, view.own)) * SPARE_SHARE))) or 0
  if amount > 0 then take(view, amount) end
  view.own.hasSpare = true
  return amount
end

-- Two groups of one process may share a bucket.
local buckets, ids, faults = {}, {}, {}
for at = 1, #views do buckets[KEYS[2 + at]] = buckets[KEYS[2 + at]] or load(KEYS[2 + at], stored[2 + at]) end
redis.call('SET', KEYS[2], string.format('%.0f', request.serial), 'PX', lifeOf(request.keepMs))

local news = {}
for _, change in ipairs(request.pauses) do
  if change.serial > applied then news[#news + 1] = changePause(change) end
end
for at, limit in ipairs(request.limits) do ids[at - 1] = request.sender .. '/' .. limit.member end
for at, view in ipairs(views) do applyReport(view, buckets[KEYS[2 + at]], ids[view.limit]) end
for at, ask in ipairs(request.asks) do granted[at] = grant(at - 1, ask) end
for at, view in ipairs(views) do spare[at] = spareOf(view) end
for _, b in pairs(buckets) do
  if not b.fault then save(b) end
end
for at, view in ipairs(views) do
  if view.bucket.fault then faults[#faults + 1] = cjson.encode({ bucket = at - 1, message = view.bucket.fault }) end
end

if #news > 0 then publish(ARGV[2], news) end
for sender, own in pairs(calls) do publish(ARGV[2] .. ':' .. sender, own) end
return string.format('{"outcome":"applied","time":%.3f,"granted":[%s],"spare":[%s],"refusals":[%s],"faults":[%s]}',
  now, table.concat(granted, ','), table.concat(spare, ','), table.concat(refusals, ','), table.concat(faults, ','))
`;
