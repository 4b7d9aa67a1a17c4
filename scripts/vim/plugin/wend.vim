" wend's answers in Vim and Neovim. See :help wend.
if exists('g:loaded_wend') || !exists('+tagfunc')
  finish
endif
let g:loaded_wend = 1

command! -nargs=? -complete=customlist,wend#complete Wend call wend#browse(<q-args>)
command! -nargs=? -complete=customlist,wend#complete WendDef call wend#list('--def', <q-args>)
command! -nargs=? -complete=customlist,wend#complete WendRefs call wend#list('--refs', <q-args>)
command! -nargs=? -complete=customlist,wend#complete WendCallers
      \ call wend#list('--callers', <q-args>)
command! -nargs=? -complete=customlist,wend#complete WendWrites call wend#list('--writes', <q-args>)
command! -nargs=? -complete=customlist,wend#complete WendOverrides
      \ call wend#list('--overrides', <q-args>)

if get(g:, 'wend_tagfunc', 1) && empty(&g:tagfunc)
  set tagfunc=wend#tagfunc
endif
