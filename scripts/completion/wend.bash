# Completion for wend in bash. wend itself knows the options and the symbols.
# shellcheck shell=bash

_wend() {
    local -a words lines
    local line typed kept

    # bash splits words at ":" and "=", which are part of Scope::name and --format=json.
    line=${COMP_LINE:0:COMP_POINT}
    # shellcheck disable=SC2162 # a backslash quotes a blank, as it does on the command line
    read -a words <<<"$line"
    [[ $line == *[^\\][[:space:]] ]] && words+=("")
    words=("${words[@]/#\~\//$HOME/}")
    typed=${words[-1]}
    kept=${typed%"${typed##*[:=]}"}
    [[ $COMP_WORDBREAKS == *"${kept: -1}"* ]] || kept=

    mapfile -t lines < <(command wend --complete "${words[@]:1}" 2>/dev/null)
    COMPREPLY=()
    for line in "${lines[@]:1}"; do
        line=${line%%$'\t'*}
        COMPREPLY+=("${line#"$kept"}")
    done

    case ${lines[0]-} in
    folders) compopt -o dirnames ;;
    files)
        if ((${#COMPREPLY[@]} == 0)); then
            compopt -o default
        elif mapfile -t lines < <(compgen -f -- "$typed") && ((${#lines[@]})); then
            compopt -o filenames
            COMPREPLY+=("${lines[@]}")
        fi
        ;;
    esac
}

complete -F _wend wend
