-- Applies a transaction, whole or not at all. See contract.py.
-- An error would roll nothing back, so it checks first and writes last.
-- ARGV[1] is the keys' prefix, which the expectations (ARGV[2]) and the steps (ARGV[3]) lack.
-- A full Redis refuses only a script's first write, and only one that takes memory, so it never stops one halfway.
local call = redis.call
local prefix = ARGV[1]

-- A step holds the number of its value, and the values start at ARGV[5].
local function value(number) return ARGV[4 + number] end

local function found(check)
  local kind, key = check[1], prefix .. check[2]
  if kind == 'value' then return call('GET', key) end
  if kind == 'field' then return call('HGET', key, check[4]) end
  local entry = call('XRANGE', key, check[4], check[4])[1]
  return entry and entry[1]
end

local function apply(step, queued)
  local name, key = step[1], prefix .. step[2]
  if name == 'set_field' then
    call('HSET', key, step[3], value(step[4]))
  elseif name == 'put' then
    if step[4] > 0 then call('SET', key, value(step[3]), 'PX', string.format('%d', step[4])) else call('SET', key, value(step[3])) end
  elseif name == 'expire' then
    call('PEXPIRE', key, string.format('%d', step[3]))
  elseif name == 'push' then
    local id = call('XADD', key, '*', 'v', value(step[4]))
    local length, member = call('XLEN', key), step[2]
    if length == 1 then call('PERSIST', key) end
    call('ZADD', prefix .. step[3], 0, member)
    queued[#queued + 1] = {member, length, id}
  elseif name == 'remove' then
    call('XDEL', key, unpack(step[4]))
    local length, member = call('XLEN', key), step[2]
    if length == 0 then
      call('ZREM', prefix .. step[3], member)
      -- Deleted at once, the stream could give the same id again within this millisecond.
      call('EXPIRE', key, 600)
    end
    queued[#queued + 1] = {member, length, ''}
  elseif name == 'append' then
    if step[5] > 0 then call('XADD', key, 'MAXLEN', step[5], step[4], 'v', value(step[3])) else call('XADD', key, step[4], 'v', value(step[3])) end
  elseif name == 'erase' then
    call('XDEL', key, step[3])
  elseif name == 'drop_field' then
    call('HDEL', key, step[3])
  elseif name == 'delete' then
    call('DEL', key)
  elseif name == 'move' then
    if call('EXISTS', key) == 1 then call('RENAME', key, prefix .. step[3]) else call('DEL', prefix .. step[3]) end
  elseif name == 'score' then
    call('ZADD', key, step[4], step[3])
  elseif name == 'unscore' then
    call('ZREM', key, step[3])
  elseif name == 'ring' then
    if call('EXISTS', key) == 0 then
      call('LPUSH', key, 1)
      call('EXPIRE', key, 60)
    end
  end
end

for _, check in ipairs(cjson.decode(ARGV[2])) do
  local actual = found(check) or ''
  if actual ~= check[3] then return cjson.encode({conflict = check[2], found = actual}) end
end
-- ARGV[4] is `even_if_full`. Deleting a key that never exists counts as the first write.
if ARGV[4] == '1' then call('DEL', prefix) end
local queued = {}
for _, step in ipairs(cjson.decode(ARGV[3])) do apply(step, queued) end
return cjson.encode({queued = queued})
