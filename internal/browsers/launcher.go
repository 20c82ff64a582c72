package browsers

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"

	"cubby/chrome"
	"cubby/extension"
	"cubby/internal/fault"
	"cubby/internal/lang"
	"cubby/internal/platform/focus"
	"cubby/internal/platform/idle"
	"cubby/internal/platform/proc"
	"cubby/internal/settings"
)

// Launcher is all that a supervisor does to a browser's process and its extension folder. Tests give a fake.
type Launcher interface {
	IsRunning(chrome.Instance) bool
	// WriteExtension checks every file if thorough, and so repairs a folder that was deleted or changed.
	WriteExtension(instance chrome.Instance, thorough bool) error
	// InstallExtension is the hidden set-up run.
	InstallExtension(context.Context, chrome.Instance) error
	// SignInDiffers reports whether the browser's own setting for staying signed in is not the wanted one.
	SignInDiffers(chrome.Instance) bool
	// ApplySignIn is a hidden run that changes only that setting. InstallExtension changes it too.
	ApplySignIn(context.Context, chrome.Instance) error
	// Start opens the browser on url, or on the tabs that it restores. If it runs already, the new process hands the url over and exits.
	Start(instance chrome.Instance, url string) (Process, error)
	// StartWithGuide opens the browser on the steps for installing the extension by hand.
	StartWithGuide(chrome.Instance) (Process, error)
	// AskToClose gives a function that reports whether the browser has ended, and so has written its profile.
	AskToClose(chrome.Instance) (hasEnded func() bool)
	// HasExtension reports whether the profile says that the browser will load the extension.
	HasExtension(chrome.Instance) bool
	// Check says why the browser could not be started at all.
	Check(chrome.Instance) error
	// IsPersonBusy reports whether a new window would take the keyboard from the person.
	IsPersonBusy() bool
	// KeepBehind keeps the browser from taking the keyboard in the next seconds, while isBusy holds.
	KeepBehind(instance chrome.Instance, isBusy func() bool)
	// Release undoes what a Cubby that ended in those seconds has left.
	Release(chrome.Instance)
}

// Process is a browser that was started, or the launcher program that starts one.
type Process interface {
	HasExited() bool
	// Succeeded and Failure are valid after an exit. Failure describes it as one that came too soon.
	Succeeded() bool
	Failure() error
}

// SystemLauncher starts real browsers.
type SystemLauncher struct {
	Settings *settings.Source
	// Port is where the extensions are told to connect.
	Port *atomic.Int32
}

func (l SystemLauncher) launchOf(instance chrome.Instance) (chrome.Launch, error) {
	browser, err := instance.Browser.Locate()
	current, unread := l.Settings.LoadFor(instance.Name)
	return chrome.Launch{Instance: instance, Browser: browser, Flags: launchFlags(current, instance), StaySignedIn: wantedSignIn(current, instance)}, cmp.Or(err, unread)
}

// Check implements Launcher.
func (l SystemLauncher) Check(instance chrome.Instance) error {
	launch, err := l.launchOf(instance)
	if err != nil {
		return err
	}
	return launch.Browser.CheckDataFolder()
}

// IsRunning implements Launcher.
func (SystemLauncher) IsRunning(instance chrome.Instance) bool { return instance.Running() }

// IsPersonBusy implements Launcher.
func (SystemLauncher) IsPersonBusy() bool { return idle.Time() < idle.Pause }

// keepers holds a *focus.Keeper for each user data folder.
var keepers sync.Map

func keeperOf(instance chrome.Instance) *focus.Keeper {
	keeper, _ := keepers.LoadOrStore(instance.ProfileDir(), &focus.Keeper{})
	return keeper.(*focus.Keeper)
}

// KeepBehind implements Launcher.
func (SystemLauncher) KeepBehind(instance chrome.Instance, isBusy func() bool) {
	keeperOf(instance).Guard(instance.PID, isBusy)
}

// Release implements Launcher.
func (SystemLauncher) Release(instance chrome.Instance) { go keeperOf(instance).Release(instance.PID) }

// AskToClose implements Launcher.
func (SystemLauncher) AskToClose(instance chrome.Instance) func() bool { return instance.AskToClose() }

// HasExtension implements Launcher.
func (SystemLauncher) HasExtension(instance chrome.Instance) bool { return instance.HasExtension() }

// WriteExtension implements Launcher.
func (l SystemLauncher) WriteExtension(instance chrome.Instance, thorough bool) error {
	write := extension.Refresh
	if thorough {
		write = extension.Write
	}
	config := extension.Config{Instance: instance.ID(), Name: instance.Name, Secret: instance.Secret, Port: int(l.Port.Load()), Language: lang.Current()}
	return write(instance.ExtensionDir(), config, instance.Tint())
}

// InstallExtension implements Launcher.
func (l SystemLauncher) InstallExtension(ctx context.Context, instance chrome.Instance) error {
	launch, err := l.launchOf(instance)
	if err != nil {
		return err
	}
	return launch.InstallExtension(ctx)
}

// SignInDiffers implements Launcher.
func (l SystemLauncher) SignInDiffers(instance chrome.Instance) bool {
	launch, err := l.launchOf(instance)
	return err == nil && launch.SignInDiffers()
}

// ApplySignIn implements Launcher.
func (l SystemLauncher) ApplySignIn(ctx context.Context, instance chrome.Instance) error {
	launch, err := l.launchOf(instance)
	if err != nil {
		return err
	}
	return launch.ApplySignIn(ctx)
}

// Start implements Launcher.
func (l SystemLauncher) Start(instance chrome.Instance, url string) (Process, error) {
	return l.start(instance, chrome.Launch.Start, url)
}

// StartWithGuide implements Launcher.
func (l SystemLauncher) StartWithGuide(instance chrome.Instance) (Process, error) {
	guide, err := writeGuide(instance)
	if err != nil {
		return nil, err
	}
	return l.start(instance, chrome.Launch.StartOnExtensionsPage, guide)
}

func (l SystemLauncher) start(instance chrome.Instance, start func(chrome.Launch, string) (*proc.Process, error), url string) (Process, error) {
	launch, err := l.launchOf(instance)
	if err != nil {
		return nil, err
	}
	process, err := start(launch, url)
	return systemProcess{process, launch.Browser.Path}, err
}

type systemProcess struct {
	*proc.Process
	path string
}

func (p systemProcess) Succeeded() bool { return p.Err == nil }

func (p systemProcess) Failure() error {
	return fault.New(fault.BrowserFailed, "The browser %s exited at once (%v). Check that it starts by itself, that there is a display, and that its flags in the settings are right.", p.path, p.Status())
}
