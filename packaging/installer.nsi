; Built by build_windows.py, which defines VERSION, STAGE, ART, LICENCE, OUTPUT, COMPRESSOR and KILOBYTES.
Target amd64-unicode
SetCompressor /SOLID ${COMPRESSOR}
ManifestDPIAware true
RequestExecutionLevel user

!include MUI2.nsh
!include FileFunc.nsh
!include LogicLib.nsh
!include Sections.nsh

!define NAME "Winter Palace"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\WinterPalace"
!define SHORTCUT "$SMPROGRAMS\${NAME}.lnk"
!define DESKTOP_ICON "$DESKTOP\${NAME}.lnk"
; Only this folder is ever removed whole, so an installation into a folder with other files harms none.
!define RUNTIME "$INSTDIR\winter-palace-runtime"

Name "${NAME}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
InstallDirRegKey HKCU "${LISTING}" InstallLocation
BrandingText "${NAME} ${VERSION}"

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "${NAME}"
VIAddVersionKey FileDescription "${NAME} installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "MIT licence"

!define MUI_ICON "${STAGE}/winter-palace.ico"
!define MUI_UNICON "${STAGE}/winter-palace.ico"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${ART}"
!define MUI_WELCOMEPAGE_TITLE "${NAME}"
!define MUI_WELCOMEPAGE_TEXT "Love Letter at the court of St Petersburg.$\n$\nThis installs the game for you \
    alone, and needs no administrator. It plays in your web browser, without the internet."
!define MUI_LICENSEPAGE_TEXT_BOTTOM "${NAME} is free to use, copy and change on these terms."
!define MUI_COMPONENTSPAGE_NODESC
!define MUI_FINISHPAGE_TITLE "The court awaits"
!define MUI_FINISHPAGE_TEXT "${NAME} is now in the Start menu."
!define MUI_FINISHPAGE_RUN
!define MUI_FINISHPAGE_RUN_TEXT "Play now"
!define MUI_FINISHPAGE_RUN_FUNCTION Play
!define MUI_UNCONFIRMPAGE_TEXT_TOP "${NAME} will be removed. Your saved games will be kept."

!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_LICENSE "${LICENCE}"
!insertmacro MUI_PAGE_COMPONENTS
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Windows will not delete a library that is in use, which tells whether the game is running.
!macro RemoveRuntime
    ${Do}
        ClearErrors
        Delete "${RUNTIME}\python3??.dll"
        ${IfNot} ${Errors}
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "${NAME} is running. Open it from the \
            Start menu, quit with the X at the top right of its page, and then retry." /SD IDCANCEL IDCANCEL`
            Abort
        ${EndIf}
    ${Loop}
    RMDir /r "${RUNTIME}"
!macroend

!macro CreateLauncher PATH
    CreateShortcut "${PATH}" "${RUNTIME}\pythonw.exe" '"${RUNTIME}\launch.pyw"' "$INSTDIR\winter-palace.ico"
!macroend

Section "The game"
    SectionIn RO
    !insertmacro RemoveRuntime
    ; Version 1.0 kept compiled code here. The saved games, in the folder above it, stay.
    RMDir /r "$LOCALAPPDATA\winter-palace\Cache"
    SetOutPath "$INSTDIR"
    File /r "${STAGE}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    !insertmacro CreateLauncher "${SHORTCUT}"

    WriteRegStr HKCU "${LISTING}" DisplayName "${NAME}"
    WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${LISTING}" DisplayIcon "$INSTDIR\winter-palace.ico"
    WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${LISTING}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${LISTING}" EstimatedSize ${KILOBYTES}
    WriteRegDWORD HKCU "${LISTING}" NoModify 1
    WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

Section /o "An icon on the desktop" DesktopIcon
    !insertmacro CreateLauncher "${DESKTOP_ICON}"
SectionEnd

; A silent installation has no page to tick the desktop icon on, so /DESKTOP asks for it.
Function .onInit
    ${GetParameters} $0
    ClearErrors
    ${GetOptions} $0 "/DESKTOP" $1
    ${IfNot} ${Errors}
        !insertmacro SelectSection ${DesktopIcon}
    ${EndIf}
FunctionEnd

Function Play
    ExecShell open "${SHORTCUT}"
FunctionEnd

Section Uninstall
    !insertmacro RemoveRuntime
    Delete "${SHORTCUT}"
    Delete "${DESKTOP_ICON}"
    Delete "$INSTDIR\winter-palace.cmd"
    Delete "$INSTDIR\winter-palace.ico"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    DeleteRegKey HKCU "${LISTING}"
SectionEnd
