; The per-user installer. scripts/release.sh defines VERSION, ARCH, TARGET, FILES, ICON, SIGN and OUT.
; This script moves files and registers them. What needs care, such as the PATH and a running Cubby,
; is left to Cubby's own commands before-install, after-install and before-uninstall.

Target ${TARGET}
Name Cubby
OutFile "${OUT}"
RequestExecutionLevel user
ManifestDPIAware true
; LZMA would save a quarter of the size and take many times as long.
SetCompressor zlib
BrandingText "Cubby ${VERSION}"
!finalize '"${SIGN}" "%1"' = 0
!uninstfinalize '"${SIGN}" "%1"' = 0

!include FileFunc.nsh
!include MUI2.nsh
!include x64.nsh

!define FOLDER "$LOCALAPPDATA\Programs\Cubby"
; internal/install knows an installed program by this file beside it.
!define UNINSTALLER "uninstall-cubby.exe"
!define APPS_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Cubby"
; The exit code of before-install, and then of the installer, while version 0.1.0 runs.
!define FIRST_RELEASE_RUNS 3

Var DataFolder

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TEXT "$(Installed)"
!define MUI_FINISHPAGE_TEXT_LARGE
!define MUI_FINISHPAGE_RUN "$INSTDIR\cubby.exe"
!insertmacro MUI_PAGE_FINISH

!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(Confirm)"
!define MUI_UNCONFIRMPAGE_TEXT_LOCATION "$(Folder)"
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!define MUI_FINISHPAGE_TEXT "$(Uninstalled)"
!insertmacro MUI_UNPAGE_FINISH

; Windows' display language chooses, and the first is for all others.
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese
!include text.nsh

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 ProductName Cubby
VIAddVersionKey /LANG=0 FileDescription "Cubby Setup"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright ""

!macro Fail message
	MessageBox MB_ICONSTOP "${message}" /SD IDOK
	SetErrorLevel 2
	Abort
!macroend

; Runs a command of Cubby's, which explains its own failure unless /S was given. Sets the error flag if it cannot run.
!macro RunCubby command
	StrCpy $0 ""
	${IfThen} ${Silent} ${|} StrCpy $0 "--silent" ${|}
	StrCpy $1 0
	ClearErrors
	ExecWait '"$INSTDIR\cubby.exe" ${command} $0' $1
	${IfThen} $1 != 0 ${|} SetErrorLevel 1 ${|}
!macroend

; Frees a program's name, and leaves the path of the old file in $2.
; Each agent's relay runs cubby.exe, and a running program can be renamed but not deleted or overwritten.
!macro MoveAside name
	GetTempFileName $2 "$INSTDIR"
	Delete $2
	Rename "$INSTDIR\${name}" $2
!macroend

; Puts NAME.new in the place of NAME, or else leaves the old program as it was.
!macro Swap name
	!insertmacro MoveAside ${name}
	ClearErrors
	Rename "$INSTDIR\${name}.new" "$INSTDIR\${name}"
	${If} ${Errors}
		Rename $2 "$INSTDIR\${name}"
		Delete "$INSTDIR\cubby.*.new"
		!insertmacro Fail "$(Held)"
	${EndIf}
!macroend

; Deletes a program. One that still runs goes to the temporary folder, which Windows clears by itself.
!macro Discard path
	Delete "${path}"
	${If} ${FileExists} "${path}"
		GetTempFileName $3
		Delete $3
		Rename "${path}" $3
	${EndIf}
!macroend

; Discards what MoveAside has left, now or in an earlier run.
!macro DiscardOldPrograms
	FindFirst $4 $5 "$INSTDIR\*.tmp"
	${DoWhile} $5 != ""
		!insertmacro Discard "$INSTDIR\$5"
		FindNext $4 $5
	${Loop}
	FindClose $4
!macroend

; Returns once no program of version 0.1.0 runs, or else ends the installer, which has changed nothing yet.
Function AwaitFirstReleaseQuit
	InitPluginsDir
	File /oname=$PLUGINSDIR\cubby.exe "${FILES}/cubby.exe"
	${Do}
		; Where no program may run from the temporary folder, the installation goes on unchecked.
		StrCpy $0 0
		ExecWait '"$PLUGINSDIR\cubby.exe" before-install' $0
		${IfThen} $0 != ${FIRST_RELEASE_RUNS} ${|} Return ${|}
	${LoopUntil} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(QuitFirst)" /SD IDCANCEL IDCANCEL`
	SetErrorLevel ${FIRST_RELEASE_RUNS}
	Quit
FunctionEnd

Function .onInit
	; The folder is fixed, so that uninstalling can never meet anybody else's files.
	StrCpy $INSTDIR "${FOLDER}"
	!if ${ARCH} == arm64
		${IfNot} ${IsNativeARM64}
			!insertmacro Fail "$(NotARM)"
		${EndIf}
	!endif
FunctionEnd

Section
	Call AwaitFirstReleaseQuit
	SetOutPath $INSTDIR
	RMDir /r "$INSTDIR\docs"
	ClearErrors
	File /r /x cubby.exe /x cubby.com "${FILES}/*"
	File /oname=cubby.exe.new "${FILES}/cubby.exe"
	File /oname=cubby.com.new "${FILES}/cubby.com"
	WriteUninstaller "$INSTDIR\${UNINSTALLER}"
	${If} ${Errors}
		!insertmacro Fail "$(Held)"
	${EndIf}
	!insertmacro Swap cubby.com
	!insertmacro Swap cubby.exe

	; The shortcut and the started Cubby get this working folder, which then cannot be deleted while they run.
	SetOutPath $PROFILE
	CreateShortcut "$SMPROGRAMS\Cubby.lnk" "$INSTDIR\cubby.exe"
	WriteRegStr HKCU "${APPS_KEY}" DisplayName Cubby
	WriteRegStr HKCU "${APPS_KEY}" DisplayVersion "${VERSION}"
	WriteRegStr HKCU "${APPS_KEY}" DisplayIcon "$INSTDIR\cubby.exe"
	WriteRegStr HKCU "${APPS_KEY}" Publisher Cubby
	WriteRegStr HKCU "${APPS_KEY}" InstallLocation $INSTDIR
	WriteRegStr HKCU "${APPS_KEY}" UninstallString '"$INSTDIR\${UNINSTALLER}"'
	WriteRegStr HKCU "${APPS_KEY}" QuietUninstallString '"$INSTDIR\${UNINSTALLER}" /S'
	WriteRegDWORD HKCU "${APPS_KEY}" NoModify 1
	WriteRegDWORD HKCU "${APPS_KEY}" NoRepair 1

	!insertmacro RunCubby after-install
	${If} ${Errors}
		!insertmacro Fail "$(Blocked)"
	${EndIf}
	!insertmacro DiscardOldPrograms
	${GetSize} $INSTDIR "/S=0K" $0 $1 $2
	WriteRegDWORD HKCU "${APPS_KEY}" EstimatedSize $0
SectionEnd

Function un.onInit
	StrCpy $INSTDIR "${FOLDER}"
	ReadEnvStr $DataFolder CUBBY_HOME
	${IfThen} $DataFolder == "" ${|} StrCpy $DataFolder "$LOCALAPPDATA\Cubby" ${|}
FunctionEnd

Section Uninstall
	SetOutPath $TEMP
	!insertmacro RunCubby before-uninstall
	${If} ${Errors}
		MessageBox MB_ICONEXCLAMATION "$(EntriesStay)" /SD IDOK
		SetErrorLevel 1
	${EndIf}
	!insertmacro MoveAside cubby.exe
	!insertmacro MoveAside cubby.com
	!insertmacro DiscardOldPrograms
	RMDir /r $INSTDIR
	Delete "$SMPROGRAMS\Cubby.lnk"
	DeleteRegKey HKCU "${APPS_KEY}"
	${If} ${FileExists} "$INSTDIR\*"
		MessageBox MB_ICONEXCLAMATION "$(FilesStay)" /SD IDOK
		SetErrorLevel 1
	${EndIf}
SectionEnd
