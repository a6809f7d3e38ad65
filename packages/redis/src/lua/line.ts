/**
 * Whose turn it is. Members that were refused wait in the bucket's line, and others leave them room: first those that are starved
 * between several buckets, by age, and then whoever has been served least. A member with a backlog is left room between its turns too.
 */
export const LINE = `
-- A waiter that keeps others from room is asked this often whether it is still there.
local PING_MS = 1000
-- Where spacing is what binds, the limit may be far more than is ever started.
local MOST_SPACED_CREDIT = 8

local function callOn(view, member)
  local sender, number = string.match(member.id, '^(.*)/(%d+)$')
  calls[sender] = calls[sender] or {}
  table.insert(calls[sender], { type = 'call', member = tonumber(number), key = view.key })
end

-- It loses its place unless it comes soon.
local function callWaiter(view, member)
  local wait = member.wait
  if wait.isCalled then return end
  wait.isCalled, wait.leavesAt = true, min(wait.leavesAt, now + wait.graceMs)
  callOn(view, member)
end

-- Room is only saved up for a waiter if time alone will bring it, or it has been starved.
-- Nor is it for one with longer windows than the sender's, whose turn is further off than those reach.
local function isHolding(view, wait, held)
  return (wait.isStarved or held + wait.cost <= wait.maxCost + ROUNDING) and wait.readyAt <= now + view.reachMs
end

-- What one member must leave to those before it, who those are, and how many wait beside it.
local function reservedAgainst(view, own, starvedAt)
  local reserved, ahead, rivals, isEarlier, held = 0, nil, 0, true, nil
  for _, other in ipairs(view.bucket.members) do
    local wait = other.wait
    if other == own then isEarlier = false
    elseif wait or other.backlog then
      rivals, held = rivals + 1, held or claimed(view.bucket)
      local lead = own.served - other.served
      local order = (starvedAt or NEVER) - (wait and wait.starvedAt or NEVER)
      if order == 0 and not starvedAt then order = lead end
      if (order > 0 or (order == 0 and isEarlier)) and (not wait or isHolding(view, wait, held)) then
        local wanted = (wait and wait.wanted or 0) + (other.backlog or 0)
        -- Any start shuts a bucket that spaces them.
        reserved = reserved + (view.spacingMs and NEVER or max(wait and wait.cost or 0, min(wanted, lead)))
        ahead = ahead or {}
        ahead[#ahead + 1] = other
      end
    end
  end
  return reserved, ahead, rivals
end

-- How many starts of this cost the sender may have in one turn.
local function startsFor(view, cost, starvedAt)
  local room = roomOf(view)
  if room < -ROUNDING then return 0 end
  local reserved, _, rivals = reservedAgainst(view, view.own, starvedAt)
  if reserved >= NEVER then return 0 end
  local starts = NEVER
  if cost > 0 then starts = max(0, floor((min(room - reserved, max(cost, room / (rivals + 1))) + ROUNDING) / cost)) end
  return view.spacingMs and min(1, starts) or starts
end

-- Nobody saves up more than one limit's worth of being served less than the others, and a newcomer nothing.
local function catchUp(view, isNew)
  local least = NEVER
  for _, other in ipairs(view.bucket.members) do
    if other.wait and other ~= view.own then least = min(least, other.served) end
  end
  local credit = isNew and 0 or min(view.maxCost, view.spacingMs and MOST_SPACED_CREDIT or NEVER)
  if least < NEVER then view.own.served = max(view.own.served, least - credit) end
end

-- When the cost will fit behind those ahead, when it would with nobody ahead, and those.
local function outlook(view, cost, starvedAt)
  local reserved, ahead = reservedAgainst(view, view.own, starvedAt)
  local plainMs = waitMsFor(view, cost)
  return reserved == 0 and plainMs or waitMsFor(view, cost + reserved), plainMs, ahead
end

-- Those that the sender waits for may have died.
local function retryMsFor(view, waitMs, plainMs, ahead)
  local retryMs = waitMs
  if waitMs >= NEVER then
    retryMs = plainMs < NEVER and plainMs + PING_MS or request.leaseMs
    for _, other in ipairs(view.bucket.members) do
      if plainMs >= NEVER and other.leaseEnd and other ~= view.own then retryMs = min(retryMs, other.leaseEnd - now) end
    end
  end
  for _, other in ipairs(ahead or {}) do
    if plainMs == 0 and other.wait and other.wait.heardAt + PING_MS <= now then callWaiter(view, other) end
    retryMs = min(retryMs, (plainMs < NEVER and plainMs or 0) + PING_MS, (other.wait and other.wait.leavesAt or other.backlogEnd) - now)
  end
  return retryMs
end

local function callSpare(view)
  for _, other in ipairs(view.bucket.members) do
    if other.hasSpare and other ~= view.own then
      other.hasSpare = nil
      callOn(view, other)
    end
  end
end

local function joinLine(view, cost, count, isStarved, starvedAt, waitMs, plainMs, retryMs)
  view.hasRefused = true
  view.own.wait = {
    cost = cost, wanted = cost * count, maxCost = view.maxCost, isStarved = isStarved, starvedAt = starvedAt,
    readyAt = plainMs < NEVER and now + plainMs or now, dueAt = min(NEVER, now + waitMs),
    heardAt = now, leavesAt = now + retryMs + request.graceMs, graceMs = request.graceMs,
  }
  callSpare(view)
end

local function waitersOf(b)
  local waiters, places = {}, {}
  for at, member in ipairs(b.members) do
    if member.wait then waiters[#waiters + 1], places[member] = member, at end
  end
  table.sort(waiters, function(x, y)
    local order = (x.wait.starvedAt or NEVER) - (y.wait.starvedAt or NEVER)
    if order == 0 and not x.wait.starvedAt then order = x.served - y.served end
    return order < 0 or (order == 0 and places[x] < places[y])
  end)
  return waiters
end

-- Calls the waiters whose turn comes sooner than they were told, up to the first that others have to wait behind.
local function callDue(view)
  local held = claimed(view.bucket)
  for _, member in ipairs(waitersOf(view.bucket)) do
    local wait, waitMs = member.wait, 0
    local holds = isHolding(view, wait, held)
    -- A sender whose own limit is 0 cannot judge for others. Otherwise their limit may differ by this much.
    if view.maxCost > 0 then
      local reserved = holds and reservedAgainst(view, member, wait.starvedAt) or 0
      waitMs = waitMsFor(view, wait.cost + reserved + (view.maxCost - wait.maxCost))
    end
    local isTold = member == view.own and view.hasRefused
    if not isTold and waitMs < NEVER and now + waitMs < wait.dueAt - 1 then callWaiter(view, member) end
    if holds and waitMs > 0 then return end
  end
end

local function isContended(b)
  for _, member in ipairs(b.members) do
    if member.wait then return true end
  end
end
`;
