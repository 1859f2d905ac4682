-- Reads every key under a prefix in one atomic step, as rows of {type, key, milliseconds left, content}.
-- Journals only grow and blobs never change, so they are read afterwards: this gives a journal's last id.
local prefix, rows = ARGV[1], {}
for _, key in ipairs(redis.call('KEYS', prefix .. '*')) do
  local kind, name, content = redis.call('TYPE', key)['ok'], key:sub(#prefix + 1), nil
  if name:sub(1, 8) == 'journal:' then
    kind, content = 'journal', redis.call('XREVRANGE', key, '+', '-', 'COUNT', 1)
  elseif name:sub(1, 5) == 'blob:' then
    kind, content = 'blob', ''
  elseif kind == 'string' then
    content = redis.call('GET', key)
  elseif kind == 'hash' then
    content = redis.call('HGETALL', key)
  elseif kind == 'stream' then
    content = redis.call('XRANGE', key, '-', '+')
  elseif kind == 'zset' then
    content = redis.call('ZRANGE', key, 0, -1, 'WITHSCORES')
  end
  if content then rows[#rows + 1] = {kind, name, redis.call('PTTL', key), content} end
end
return rows
