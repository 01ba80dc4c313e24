-- Calls a Lua function answer for the judge. docs/drivers.md has the protocol.

-- Private references, because an answer may assign to any global.
local error, getmetatable, ipairs, load, next = error, getmetatable, ipairs, load, next
local pcall, rawget, setmetatable, tonumber = pcall, rawget, setmetatable, tonumber
local tostring, type, globals, stdout = tostring, type, _G, io.stdout
local concat, pack, remove, sort = table.concat, table.pack, table.remove, table.sort
local move, unpack = table.move, table.unpack
local create, resume, status = coroutine.create, coroutine.resume, coroutine.status
local getinfo, getupvalue, huge, number_type = debug.getinfo, debug.getupvalue, math.huge, math.type
local utf8_char, utf8_length = utf8.char, utf8.len

local ANONYMOUS = "(anonymous)"
local PROGRAM = "" -- Owns the top-level statements that define nothing.
local KEEP = "judge_keep" -- The global through which added code hands values over.
local MAX_NESTING = 100
local PREVIEW_ITEMS = 1000 -- How much of a lazy value is read when no list is expected.
local TOO_DEEP = {} -- Thrown when a result is cyclic, or as good as.

-- Lua's own compiler stands in for a parser. The `end` tells when code stops in a comment.
local function is_statement(code)
  return load("do " .. code .. " end") ~= nil
end

local function is_expression(code)
  return is_statement("local _ = " .. code)
end

local function without_leading_comments(code)
  local rest = code:match("^[%s;]*(.*)")
  local _, after = rest:match("^%-%-%[(=*)%[.-%]%1%](.*)")
  after = after or rest:match("^%-%-[^\n]*(.*)")
  return after and without_leading_comments(after) or rest
end

-- Splits a source into { gap, code } pairs. Complete code that is followed by a word other
-- than `and` and `or`, or by a semicolon, has ended.
local function split(source)
  local statements = {}
  while true do
    local rest = without_leading_comments(source)
    if rest == "" then
      return statements
    end
    local code = rest
    for at, word in rest:gmatch("()([%w_]*;?)") do
      local start = word:find("^[%a_]") and word ~= "and" and word ~= "or" and at
      local head = start and rest:sub(1, start - 1) or ""
      local whole = word:find(";$") and rest:sub(1, at + #word - 2) or ""
      local ended = false
      for _, part in ipairs({ head, whole }) do
        if not ended and part ~= "" and not part:find("^return%s*$") then
          ended = is_statement(part) or is_expression(part)
          code = ended and part or code
        end
      end
      if ended then
        break
      end
    end
    statements[#statements + 1] = { gap = source:sub(1, #source - #rest), code = code }
    source = rest:sub(#code + 1)
  end
end

-- Splits a list of expressions at the commas between them.
local function split_values(code)
  for comma in code:gmatch("(),") do
    if is_expression(code:sub(1, comma - 1)) then
      return code:sub(1, comma - 1), split_values(code:sub(comma + 1))
    end
  end
  return code
end

-- Lists what a statement defines, as { name, code } pairs with the code of each name's value.
local function definitions(code)
  local rest = code:gsub("^local%s+", "")
  local name, body = rest:match("^function%s+([%a_][%w_]*)[^(]*(.*)")
  if name then
    return { { name = name, code = "return function" .. body } }
  end
  local targets, list = rest:match("^([%a_][%w_,.%s]*)=([^=].*)")
  if not targets or targets:find("[%w_]%s+[%w_]") then
    return { { name = PROGRAM, code = code } }
  end
  local found, values = {}, { split_values(list) }
  for target in targets:gmatch("([%w_]+)[^,]*") do
    -- The last value may be a call that gives all the remaining names theirs.
    local value = values[#found + 1] or values[#values]
    found[#found + 1] = { name = target, code = "return " .. value }
  end
  for index = #found + 1, #values do
    found[index] = { name = PROGRAM, code = "return " .. values[index] }
  end
  return found
end

-- Code uses a name if, given a local of that name, it captures it.
local function uses(code, name)
  local probe = load("local " .. name .. " return function(...) " .. code .. "\nend")
  local closure = probe and probe()
  for index = 1, closure and getinfo(closure, "u").nups or 0 do
    if getupvalue(closure, index) == name then
      return true
    end
  end
  -- The strings that are given to `load` are code too.
  return name ~= "load" and code:find("%f[%w_]" .. name .. "%f[^%w_]") and uses(code, "load")
end

-- Returns all the defined names, and those that nothing uses outside their own recursion.
local function analyse(statements)
  local names, reach = {}, { [PROGRAM] = {} }
  local all = {}
  for _, statement in ipairs(statements) do
    local found = definitions(statement.code)
    move(found, 1, #found, #all + 1, all)
  end
  for index = #all, 1, -1 do
    local name = all[index].name
    if not reach[name] then
      names[#names + 1], reach[name] = name, {}
    end
  end
  for _, definition in ipairs(all) do
    for _, name in ipairs(names) do
      if uses(definition.code, name) then
        reach[definition.name][name] = true
      end
    end
  end
  for middle, onward in next, reach do
    for _, used in next, reach do
      for name in next, used[middle] and onward or {} do
        used[name] = true
      end
    end
  end
  local unused = {}
  for _, name in ipairs(names) do
    local free = true
    for user, used in next, reach do
      free = free and (not used[name] or reach[name][user])
    end
    unused[#unused + 1] = free and name or nil
  end
  return names, unused
end

-- Runs the answer. Returns its entries, a function that finds a function by name, and one that
-- tells whether a name stands for a function that the answer wrote, or that it gave this name.
local function load_answer(source)
  local bare, getters, assigned, unused = nil, {}, {}, {}
  local function lookup(name)
    local value = rawget(globals, name)
    if name == ANONYMOUS then
      value = bare
    elseif getters[name] then
      value = getters[name]()
    end
    return type(value) == "function" and value or nil
  end

  local before = {}
  for name, value in next, globals do
    before[name] = value
  end
  local function is_own(name)
    local value = lookup(name)
    return value ~= nil
      and value ~= before[name]
      and (name == ANONYMOUS or assigned[name] or getinfo(value, "S").what ~= "C")
  end

  local chunk, message = load(source, "=answer.lua")
  if chunk and not load("return function() " .. source .. "\nend") then
    bare = chunk -- It reads `...`, so the chunk itself is the function.
    return { ANONYMOUS }, lookup, is_own
  end

  local statements, parts, returns = split(source), {}, false
  local names, candidates = analyse(statements)
  for index, statement in ipairs(statements) do
    local value = statement.code:gsub("^return%f[^%w_]", "")
    local kept = is_expression(value .. "\n") and KEEP .. ".bare=" .. value
    returns = kept and value ~= statement.code
    parts[index] = statement.gap .. (kept or statement.code) .. " "
  end
  for _, name in ipairs(names) do
    assigned[name] = true
    parts[#parts + 1] = ("\n%s.getters.%s = function() return %s end"):format(KEEP, name, name)
  end
  globals[KEEP] = setmetatable({ getters = getters }, {
    __newindex = function(_, _, value)
      bare = type(value) == "function" and value or bare
    end,
  })
  local prepared = load(concat(parts), "=answer.lua")
  if not prepared and not chunk then
    error(message, 0)
  end
  (prepared or chunk)()
  for _, name in ipairs(candidates) do
    unused[#unused + 1] = is_own(name) and name or nil
  end
  bare = bare or (returns and #unused == 0 and chunk) or nil
  return bare and { ANONYMOUS } or unused, lookup, is_own
end

-- Reads the JSON value that starts at a position. Returns it and the position after it.
local function parse(line, at)
  local first = line:sub(at, at)
  if first == "[" then
    local items = {}
    while line:sub(at, at) ~= "]" and line:sub(at, at + 1) ~= "[]" do
      items[#items + 1], at = parse(line, at + 1)
    end
    return items, at + (#items == 0 and 2 or 1)
  elseif first == '"' then
    local stop = line:find('["\\]', at + 1)
    while line:sub(stop, stop) == "\\" do
      stop = line:find('["\\]', stop + 2)
    end
    local literal = line:sub(at, stop):gsub("\\(.)(%x?%x?%x?%x?)", function(letter, digits)
      return letter == "u" and "\\u{" .. digits .. "}" or nil
    end)
    return load("return " .. literal)(), stop + 1
  end
  local word, after = line:match("^([^,%]]+)()", at)
  return tonumber(word) or word == "true", after
end

local function quote(text)
  if not utf8_length(text) then
    text = text:gsub("[\128-\255]", function(byte)
      return utf8_char(byte:byte())
    end)
  end
  local escaped = text:gsub('[%c"\\]', function(char)
    return ("\\u%04x"):format(char:byte())
  end)
  return '"' .. escaped .. '"'
end

-- The printed form, less the addresses that change from run to run.
local function printed(value)
  local ok, text = pcall(tostring, value)
  return ok and (text:gsub(":? %(?0x%x+%)?$", "")) or type(value)
end

-- Several values together are a list.
local function one_value(values)
  if #values > 1 then
    return values
  end
  return values[1]
end

local function step(thread, ...)
  local values = pack(resume(thread, ...))
  if not values[1] then
    error(values[2], 0)
  end
  return move(values, 2, values.n, 1, {})
end

-- Runs a coroutine. Returns what it returned, and what it yielded if it did.
local function drain(thread, limit, ...)
  local values, yielded = step(thread, ...), nil
  while status(thread) ~= "dead" do
    yielded = yielded or {}
    if #yielded == limit then
      yielded[limit + 1] = "..."
      break
    end
    yielded[#yielded + 1] = one_value(values)
    values = step(thread)
  end
  return values, yielded
end

-- Writes a result as JSON, by meaning.
local function encode(value, limit, nesting)
  local kind = number_type(value) or type(value)
  if kind == "nil" then
    return "null"
  elseif kind == "boolean" or kind == "integer" then
    return tostring(value)
  elseif kind == "float" then
    local words = { [huge] = "Infinity", [-huge] = "-Infinity" }
    return value ~= value and "NaN" or words[value] or ("%.17g"):format(value)
  elseif kind == "thread" then
    local _, yielded = drain(value, limit)
    return encode(yielded or {}, limit, nesting + 1)
  elseif kind ~= "table" or rawget(getmetatable(value) or {}, "__tostring") then
    return quote(kind == "string" and value or printed(value))
  elseif nesting > MAX_NESTING then
    error(TOO_DEEP)
  end
  local items, count = {}, 0
  for key in next, value do
    count = count + ((key == "n" and value.n == #value) and 0 or 1) -- `table.pack` adds `n`.
  end
  local is_list = count == #value
  for index = 1, is_list and count or 0 do
    items[index] = encode(value[index], limit, nesting + 1)
  end
  if not is_list then
    for key, item in next, value do
      items[#items + 1] = encode({ key, item }, limit, nesting + 1)
    end
    sort(items)
  end
  return "[" .. concat(items, ",") .. "]"
end

-- Calls as f(a, b), f(a)(b) or f(a)(), whichever the function asks for.
local function call(fn, arguments, depth, limit)
  local info = getinfo(fn, "u")
  local count = (info.isvararg or info.nparams > #arguments) and #arguments or info.nparams
  local given = {}
  for index = 1, count do
    given[index] = remove(arguments, 1)
  end
  local values, yielded = drain(create(fn), limit, unpack(given))
  local result = values[1]
  if yielded or type(result) ~= "function" then
    -- Several results are a list, unless the rest are by-products like the count of `gsub`.
    local several = depth > 0 and type(values[2]) == type(result)
    return yielded or several and one_value(values) or result
  elseif count > 0 and #arguments > 0 then
    return call(result, arguments, depth, limit)
  elseif getinfo(result, "u").nparams > 0 then
    return result
  end
  -- Either f(a)(), or an iterator such as `coroutine.wrap` and `gmatch` return.
  local item, items = result(), {}
  if depth == 0 or type(item) == "table" and getinfo(result, "S").what ~= "C" then
    return item
  end
  while item ~= nil and #items < limit do
    items[#items + 1] = item
    item = result()
  end
  return items
end

-- `first` is how many items of a lazy list to give, and `changed` the number of the argument to
-- give in place of the result.
local function outcome(fn, arguments, depth, first, changed)
  local limit = first or depth == 0 and PREVIEW_ITEMS or huge
  if not fn then
    error("the function has overwritten its own name", 0)
  end
  local argument = changed and arguments[changed]
  local result = call(fn, arguments, depth, limit)
  result = argument or result
  if first and type(result) == "thread" then
    result = pack(drain(result, limit))[2]
  end
  if first and type(result) == "table" and result[first + 1] == "..." then
    result[first + 1] = nil
  end
  local ok, json = pcall(encode, result, limit, 0)
  if not ok and json ~= TOO_DEEP then
    error(json, 0)
  end
  return (result and "T" or "F") .. (ok and json or quote(printed(result)))
end

local function main()
  local marker, pinned, third = io.read("l", "l", "l")
  local depth = tonumber(third:match("%d+"))
  local first, changed = third:match("first=(%d+)"), third:match("argument=(%d+)")
  first, changed = first and tonumber(first), changed and tonumber(changed)
  local lines = third:find(" live") and io.stdin:lines() or io.read("a"):gmatch("([^\n]*)\n?")
  local function send(frame)
    stdout:write(marker, frame, "\n"):flush()
  end

  local path = arg[1]
  local source = assert(io.open(path, "rb")):read("a")
  source = source:gsub("^\xEF\xBB\xBF", ""):gsub("^#[^\n]*", "") -- As `lua` itself does.
  globals.arg = { [0] = path }
  local entries, lookup, is_own = load_answer(source)
  if pinned ~= "" and not is_own(pinned) then
    error("the answer has no function named " .. pinned, 0)
  end
  send("R" .. encode(entries, huge, 0))
  local name = pinned ~= "" and pinned or entries[1]
  for line in lines do
    if name and line ~= "" then
      -- Looked up each time: a function that overwrites itself is not reusable.
      local ok, frame = pcall(outcome, lookup(name), (parse(line, 1)), depth, first, changed)
      send(ok and frame or "E" .. quote(printed(frame)))
    end
  end
end

main()
