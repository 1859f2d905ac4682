-- Reads every key under a prefix in one atomic step, as rows of {type, key, milliseconds left, content}.
-- Every other client waits meanwhile, so it leaves out the bulk. The message map and kept chat are read beforehand.
-- Logs only grow at their end and blobs never change, so they are read afterwards: this gives a log's last id.
local prefix, rows = ARGV[1], {}
local left_out = {shown = true, copy = true, chat = true, importing = true}

local function read(key, family)
  if family == 'journal' or family == 'undo' then return family, redis.call('XREVRANGE', key, '+', '-', 'COUNT', 1) end
  if family == 'blob' then return family, '' end
  local kind = redis.call('TYPE', key)['ok']
  if kind == 'string' then return kind, redis.call('GET', key) end
  if kind == 'hash' then return kind, redis.call('HGETALL', key) end
  if kind == 'stream' then return kind, redis.call('XRANGE', key, '-', '+') end
  if kind == 'zset' then return kind, redis.call('ZRANGE', key, 0, -1, 'WITHSCORES') end
end

-- Hosted Redis forbids KEYS. A scan inside one script is as atomic, but it may repeat a key.
local cursor, seen = '0', {}
repeat
  local page = redis.call('SCAN', cursor, 'MATCH', prefix .. '*', 'COUNT', 10000)
  cursor = page[1]
  for _, key in ipairs(page[2]) do
    local family = key:match('^[^:]*', #prefix + 1)
    if not left_out[family] and not seen[key] then
      seen[key] = true
      local kind, content = read(key, family)
      if content then rows[#rows + 1] = {kind, key:sub(#prefix + 1), redis.call('PTTL', key), content} end
    end
  end
until cursor == '0'
return rows
