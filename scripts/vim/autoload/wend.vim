" The functions behind plugin/wend.vim.

function! s:Words(arguments) abort
  return get(g:, 'wend_command', ['wend']) + a:arguments
endfunction

" For system(), which in Vim takes only a shell's command line.
function! s:Command(arguments) abort
  return has('nvim') ? s:Words(a:arguments) : join(map(s:Words(a:arguments), 'shellescape(v:val)'))
endfunction

function! s:Warn(message) abort
  echohl WarningMsg
  echomsg a:message
  echohl None
endfunction

" wend reads the file on disk, so in a changed buffer only the name can be trusted.
function! s:Target(typed) abort
  if !empty(a:typed)
    return a:typed
  elseif &modified || !filereadable(expand('%:p'))
    return expand('<cword>')
  endif
  " As Ctrl-] does, take the next name if the cursor is not on one.
  let offset = max([match(getline('.'), '\k', col('.') - 1), col('.') - 1])
  let column = len(iconv(strpart(getline('.'), 0, offset), &encoding, &fileencoding)) + 1
  return printf('%s:%d:%d', expand('%:p'), line('.'), column)
endfunction

function! s:Rows(query, target) abort
  " Each use in a minified file would otherwise bring the whole file along.
  let lines = systemlist(s:Command(['--format=json', '--max-columns=200', a:query, '--', a:target]))
  if v:shell_error > 1
    call s:Warn(empty(lines) ? 'wend failed' : lines[-1])
    return []
  endif
  " Standard error is among the lines. It says when an answer may be short.
  for line in filter(copy(lines), 'v:val =~# "^wend: "')
    call s:Warn(line)
  endfor
  return map(filter(lines, 'v:val[0] ==# "{"'), 'json_decode(v:val)')
endfunction

" Without fnamemodify(), which would expand a leading "~".
function! s:Absolute(path) abort
  return simplify(a:path[0] ==# '/' ? a:path : getcwd() . '/' . a:path)
endfunction

" For a tag's field, which g] shows, and which a tab would end.
function! s:Plain(text) abort
  return trim(substitute(a:text, '[[:cntrl:] ]\+', ' ', 'g'))
endfunction

function! wend#tagfunc(pattern, flags, info) abort
  if a:flags =~# '[ir]' || &buftype ==# 'help' || !executable(s:Words([])[0])
    return v:null
  endif
  let rows = s:Rows('--def', s:Target(a:flags =~# 'c' ? '' : a:pattern))
  if empty(rows)
    return v:null
  endif
  " Vim hands a tag's file name to a shell if it holds one of these, and has no way to quote them.
  if empty(filter(rows, {_, row -> row.path !~# '[`$''{\\[:cntrl:]]'}))
    call s:Warn('wend: a shell would expand the name of that file; use :WendDef')
  endif
  return map(rows, {_, row -> filter({
        \ 'name': a:pattern,
        \ 'filename': row.path =~# '^[~+-]' ? './' . row.path : row.path,
        \ 'cmd': printf('/\%%%dl\%%%dc/', row.line, row.col),
        \ 'kind': get(row, 'kind', ''),
        \ 'scope': s:Plain(get(row, 'scope', '')),
        \ 'source': s:Plain(row.text),
        \ }, '!empty(v:val)')})
endfunction

function! wend#list(query, typed) abort
  let target = s:Target(a:typed)
  let rows = s:Rows(a:query, target)
  if empty(rows)
    return v:shell_error > 1 ? 0 : s:Warn('wend: nothing found')
  endif
  call setqflist([], ' ', {
        \ 'title': printf('wend %s %s', a:query, rows[0].name),
        \ 'items': map(rows, {_, row -> {
        \   'filename': s:Absolute(row.path),
        \   'lnum': row.line,
        \   'col': row.col,
        \   'text': (row.match ==# 'sure' ? '' : '? ') . trim(row.text)
        \           . (has_key(row, 'in') ? '  in ' . row.in . '()' : ''),
        \ }})})
  botright cwindow
endfunction

function! s:GoToPicked(file) abort
  let lines = filereadable(a:file) ? readfile(a:file) : []
  call delete(a:file)
  if !empty(lines)
    let row = json_decode(lines[0])
    normal! m'
    execute 'hide edit' fnameescape(s:Absolute(row.path))
    call cursor(row.line, row.col)
  endif
endfunction

function! s:LeaveTerminal(buffer, file) abort
  execute 'silent! bwipeout!' a:buffer
  call s:GoToPicked(a:file)
endfunction

function! wend#browse(typed) abort
  let target = empty(a:typed) && filereadable(expand('%:p'))
        \ ? printf('%s:%d:%d', expand('%:p'), line('.'), col('.')) : a:typed
  let words = s:Words(['--pick', '--format=json'] + (empty(target) ? [] : ['--', target]))
  let file = tempname()
  if has('nvim')
    tabnew
    let buffer = bufnr('%')
    call termopen(['sh', '-c', '"$@" >"$0"', file] + words,
          \ {'on_exit': {-> s:LeaveTerminal(buffer, file)}})
    startinsert
  else
    execute 'silent !' . join(map(words, 'shellescape(v:val, 1)')) '>' shellescape(file, 1)
    redraw!
    call s:GoToPicked(file)
  endif
endfunction

function! wend#complete(typed, line, position) abort
  return systemlist(s:Command(['--complete', '--def', a:typed]))[1:]
endfunction
