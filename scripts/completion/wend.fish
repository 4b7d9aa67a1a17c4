# Completion for wend in fish. wend itself knows the options and the symbols.

function __wend_complete
    set -l typed (commandline -ct)
    set -l words (commandline -opc | string replace -r '^~/' "$HOME/")
    set -e words[1]
    set -l lines (command wend --complete $words "$typed" 2>/dev/null)
    switch "$lines[1]"
        case files
            __fish_complete_path "$typed"
        case folders
            __fish_complete_directories "$typed" ''
    end
    set -e lines[1]
    string join \n -- $lines
end

complete -c wend -f -a '(__wend_complete)'
