-- Part of release/check: edits a script in headless Neovim, after the set-up of docs/editors.md.

local function await(what, happened)
  assert(vim.wait(120000, happened, 20), 'no ' .. what)
end

local function ask(method, line, column)
  local question = {
    textDocument = vim.lsp.util.make_text_document_params(),
    position = { line = line, character = column },
    context = method == 'codeAction' and { diagnostics = {} } or nil,
  }
  question.range = { start = question.position, ['end'] = question.position }
  local _, answer = next(assert(vim.lsp.buf_request_sync(0, 'textDocument/' .. method, question, 120000)))
  return assert(answer.result, method .. ' failed: ' .. vim.inspect(answer))
end

local function same(found, wanted)
  assert(vim.deep_equal(found, wanted), vim.inspect(found) .. ' is not ' .. vim.inspect(wanted))
end

local function edit()
  local load = "people = LOAD 'people.tsv' AS (name:chararray, age:int);"
  local filter = "\tadults = FILTER people BY name != '😀' AND %s >= 18; DUMP adults;"
  vim.fn.writefile({ '\239\187\191' .. load .. '\r', filter:format('agee') .. '\r' }, 'my script.pig')
  vim.cmd('edit my\\ script.pig')

  await('diagnostic', function() return #vim.diagnostic.get(0) > 0 end)
  local problem = vim.diagnostic.get(0)[1]
  same(problem.message:match('[^\n]*'), "no field 'agee' in 'people'")
  same(vim.fn.getline(problem.lnum + 1):sub(problem.col + 1, problem.end_col), 'agee')

  vim.lsp.util.apply_workspace_edit(ask('codeAction', 1, 0)[1].edit, 'utf-16')
  same(vim.fn.getline(2), filter:format('age'))
  await('end to the diagnostic', function() return #vim.diagnostic.get(0) == 0 end)

  same(ask('hover', 1, 2).contents.value, 'adults: {\n  name: chararray,\n  age: int\n}')
  same(ask('definition', 1, 18)[1].range.start, { line = 0, character = 0 })

  local typed = 'oldest = FOREACH (GROUP adults ALL) { sorted = ORDER adults BY a'
  vim.fn.append(2, typed)
  same(ask('completion', 2, #typed).items[1].label, 'age')
end

local done, failure = pcall(edit)
io.stdout:write(done and 'edited' or failure)
vim.cmd(done and 'quitall!' or 'cquit')
