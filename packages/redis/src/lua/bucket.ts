/** The version of what a bucket's key holds. A process leaves a later one alone, and says so. */
export const FORMAT_VERSION = 1;

/**
 * One limit, or one key of it. Its key holds MessagePack of `[version, keepMs, keepUntil, startedAt, log, members]`.
 * `log` is pairs of time and cost, in order. A member is one group of one process.
 */
export const BUCKET = `
local VERSION, ROUNDING, NEVER = ${FORMAT_VERSION}, 1e-9, 1e300
-- Past this many entries, each moves to a later time by up to this part of its age, and merges with others there.
local MOST_EXACT, GRAIN = 256, 1 / 32
local min, max, floor, ceil = math.min, math.max, math.floor, math.ceil

local function record(log, time, cost)
  local at = #log + 1
  while at > 1 and log[at - 2] > time do at = at - 2 end
  if log[at - 2] == time then log[at - 1] = log[at - 1] + cost
  elseif at > #log then log[at], log[at + 1] = time, cost
  else
    table.insert(log, at, cost)
    table.insert(log, at, time)
  end
end

-- What it was spent with is at this time or later. Taking from the oldest such never frees room too soon.
local function refund(b, notBefore, cost)
  if notBefore + b.keepMs <= now then return end
  local log = b.log
  for at = 1, #log, 2 do
    if log[at] >= notBefore then
      local part = min(cost, log[at + 1])
      log[at + 1], cost = log[at + 1] - part, cost - part
    end
  end
end

local function trimmed(b)
  local log, kept, size = b.log, {}, 0
  local isMany = #log > 2 * MOST_EXACT
  if not isMany and (log[1] or NEVER) + b.keepMs > now then return log end
  for at = 1, #log, 2 do
    local time = log[at]
    if time + b.keepMs > now then
      if isMany and (now - time) * GRAIN >= 1 then
        local _, exponent = math.frexp((now - time) * GRAIN)
        local grain = 2 ^ (exponent - 1)
        time = ceil(time / grain) * grain
      end
      if size > 0 and kept[size - 1] >= time then kept[size] = kept[size] + log[at + 1]
      else
        kept[size + 1], kept[size + 2] = time, log[at + 1]
        size = size + 2
      end
    end
  end
  return kept
end

-- A member that has gone silent may have spent its claim at any moment of its lease.
local function expire(b, member)
  if member.leaseEnd and member.leaseEnd <= now then
    if b.keepMs > 0 and member.claim > 0 then record(b.log, member.leaseEnd, member.claim) end
    if member.isOpening then b.startedAt = max(b.startedAt, member.leaseEnd) end
    member.claim, member.leaseEnd, member.isOpening, member.hasSpare = 0, nil, nil, nil
  end
  if member.wait and member.wait.leavesAt <= now then member.wait = nil end
  if member.backlog and member.backlogEnd <= now then member.backlog, member.backlogEnd = nil, nil end
  return member.leaseEnd or member.wait or member.backlog or member.forgetAt > now
end

local function load(key, text)
  local empty = { key = key, isNew = true, keepMs = 0, keepUntil = 0, startedAt = 0, log = {}, members = {} }
  if not text then return empty end
  local isRead, stored = pcall(cmsgpack.unpack, text)
  local version = isRead and type(stored) == 'table' and stored[1]
  if version ~= VERSION then
    empty.fault = version and 'it is stored in format ' .. tostring(version) .. ', which needs a later @fyflow/redis'
      or 'its key holds something else'
    return empty
  end
  local b = { key = key, keepMs = stored[2], keepUntil = stored[3], startedAt = stored[4], log = stored[5], members = {} }
  for _, member in ipairs(stored[6]) do
    if expire(b, member) then b.members[#b.members + 1] = member end
  end
  return b
end

local function save(b)
  local log = trimmed(b)
  local endsAt = max(log[#log - 1] or 0, b.startedAt) + b.keepMs
  for _, member in ipairs(b.members) do
    if member.leaseEnd then endsAt = max(endsAt, member.leaseEnd + b.keepMs) end
    endsAt = max(endsAt, member.wait and member.wait.leavesAt or 0, member.backlogEnd or 0)
  end
  if endsAt > now then
    local text = cmsgpack.pack({ VERSION, b.keepMs, b.keepUntil, b.startedAt, log, b.members })
    redis.call('SET', b.key, text, 'PX', lifeOf(endsAt - now))
  elseif not b.isNew then redis.call('DEL', b.key) end
end

-- A view is a bucket as one member judges it, by that member's own windows.
local function measure(view)
  local log, used, oldest = view.bucket.log, {}, {}
  for w, window in ipairs(view.windows) do
    local at, sum = #log + 1, 0
    while at > 1 and log[at - 2] + window.windowMs > now do
      at, sum = at - 2, sum + log[at - 1]
    end
    used[w], oldest[w] = sum, at
  end
  view.used, view.oldest = used, oldest
end

local function claimed(b)
  local sum = 0
  for _, member in ipairs(b.members) do sum = sum + member.claim end
  return sum
end

-- How long nothing at all may start.
local function closedMs(view)
  local b = view.bucket
  if b.fault then return NEVER end
  view.pausedUntil = view.pausedUntil or pausedUntil(view.limit, view.key)
  local opensAt = max(view.pausedUntil, recoveryEnd)
  if view.spacingMs then
    for _, member in ipairs(b.members) do
      if member.isOpening then return NEVER end
    end
    opensAt = max(opensAt, b.startedAt + view.spacingMs)
  end
  return max(0, opensAt - now)
end

-- Below 0 if not even a start that costs nothing fits.
local function roomOf(view)
  if view.maxCost == 0 or closedMs(view) > 0 then return -1 end
  if not view.used then measure(view) end
  local room = NEVER
  for w, window in ipairs(view.windows) do room = min(room, window.limit - view.used[w]) end
  return room - claimed(view.bucket)
end

local function waitMsFor(view, cost)
  local log, waitMs = view.bucket.log, closedMs(view)
  cost = cost + claimed(view.bucket)
  if view.maxCost == 0 or cost > view.maxCost + ROUNDING then return NEVER end
  if not view.used then measure(view) end
  for w, window in ipairs(view.windows) do
    local excess, at = view.used[w] + cost - window.limit, view.oldest[w]
    while excess > ROUNDING and at < #log do
      excess, waitMs, at = excess - log[at + 1], max(waitMs, log[at] + window.windowMs - now), at + 2
    end
  end
  return waitMs
end
`;
