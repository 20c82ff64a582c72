; What the installer says beyond NSIS's own words.

!macro Text name english chinese
	LangString ${name} ${LANG_ENGLISH} "${english}"
	LangString ${name} ${LANG_SIMPCHINESE} "${chinese}"
!macroend

!insertmacro Text Welcome \
	"Cubby gives each account or job a browser of its own, which your AI agents can use too.$\n$\nIt is installed for you alone, and needs no administrator.$\n$\nIf you have Cubby already, your browsers, logins and agents stay as they are." \
	"Cubby 为每个账号或每项工作提供独立的浏览器，你的 AI 助手也能使用它们。$\n$\n它只为你本人安装，不需要管理员权限。$\n$\n如果你已经在用 Cubby，浏览器、登录状态和 AI 助手都会保持原样。"
!insertmacro Text QuitFirst \
	"Cubby 0.1.0 is still running. First quit the AI agents that use it, since they keep it running. Then click Cubby's icon near the clock, if it is there, and choose Quit.$\n$\nYour browsers can stay open. Choose Retry when you are done." \
	"Cubby 0.1.0 仍在运行。请先退出使用它的 AI 助手，否则它们会让它继续运行。然后，如果时钟旁边还有 Cubby 图标，请点击它并选择“退出”。$\n$\n浏览器可以保持打开。完成后请点击“重试”。"
!insertmacro Text Installed \
	"Cubby is in the Start menu. While it runs, its blue icon is near the clock, perhaps under the ^ arrow." \
	"Cubby 已加入“开始”菜单。运行时，它的蓝色图标在时钟旁边，也可能收在 ^ 箭头里。"
!insertmacro Text Confirm \
	"This removes Cubby, its shortcuts, its logs and its entries in your agents' settings. Your browsers' profiles, with their logins, are kept." \
	"这将删除 Cubby、它的快捷方式、日志，以及它在各 AI 助手设置中的条目。浏览器的个人资料和其中的登录状态会保留。"
!insertmacro Text Folder "Folder:" "文件夹："
!insertmacro Text Uninstalled \
	"Your profiles, with their logins, are kept in:$\n$\n$DataFolder$\n$\nCubby finds them there if you install it again. To remove them too, close their browsers and delete that folder." \
	"你的个人资料和其中的登录状态保留在：$\n$\n$DataFolder$\n$\n重新安装 Cubby 后仍可继续使用。如果不再需要，请关闭这些浏览器，然后删除该文件夹。"
!insertmacro Text Held \
	"Cubby's files in $INSTDIR could not be written. Check that the disk has room and that no security software holds them, then run the installer again." \
	"无法写入 $INSTDIR 中的 Cubby 文件。请确认磁盘空间充足、文件未被安全软件占用，然后重新运行安装程序。"
!insertmacro Text Blocked \
	"Windows did not let Cubby start. Allow $INSTDIR\cubby.exe in your security software, then run the installer again." \
	"Windows 未允许 Cubby 启动。请在安全软件中允许 $INSTDIR\cubby.exe，然后重新运行安装程序。"
!insertmacro Text EntriesStay \
	"Cubby could not be started, so its desktop shortcuts, its login entry and its entries in the PATH and in your agents' settings stay. Delete them by hand." \
	"Cubby 无法启动，因此它的桌面快捷方式、登录启动项，以及 PATH 和各 AI 助手设置中的条目未被删除。请手动删除。"
!insertmacro Text FilesStay \
	"Some files in $INSTDIR are still in use. Quit your agents, then delete that folder." \
	"$INSTDIR 中有些文件仍在使用。请退出 AI 助手，然后删除该文件夹。"
!insertmacro Text NotARM \
	"This installer is for ARM computers. Use the one with amd64 in its name." \
	"此安装程序适用于 ARM 电脑。请使用名称中带有 amd64 的安装程序。"
