// Tasks in WordPress. Each is checked in its database, through its own PHP functions.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { click, confirm, fill, look, open, press, read, select, tick } from "./steps.mjs";

const { CUBBY_WORDPRESS: home, CUBBY_APPS: apps, CUBBY_APPS_PASSWORD: password } = process.env;
const admin = `${home}/wp-admin`;

function php(code) {
  const input = `<?php $_SERVER['HTTP_HOST'] = $argv[1]; require $argv[2]; echo json_encode((function () { ${code} })());`;
  return JSON.parse(execFileSync("php", ["--", new URL(home).host, `${apps}/wordpress/www/wp-load.php`], { input }));
}
const post = (title) => php(`return get_posts(['title' => '${title}', 'post_status' => ['publish', 'trash']])[0];`);

const reset = () =>
  php(`
    foreach (get_posts(['numberposts' => -1, 'post_status' => array_keys(get_post_stati())]) as $post) wp_delete_post($post->ID, true);
    foreach (['Spring sale', '十月团建通知', 'New office hours', 'Release 2.3', '招聘前端工程师', 'Holiday shipping'] as $day => $title)
      wp_insert_post(['post_title' => $title, 'post_content' => 'Details follow.', 'post_status' => 'publish', 'post_author' => 1, 'post_date' => "2024-03-1$day"]);
    update_option('blogdescription', '');
    update_option('start_of_week', 1);
    delete_user_meta(1, 'session_tokens');
    update_user_meta(1, 'wp_persisted_preferences', ['core/edit-post' => ['welcomeGuide' => false], '_modified' => date('c')]);
  `);

const tasks = [
  {
    name: "sign in",
    words: `Sign in at ${home}/wp-login.php as admin with the password ${password}, which leads to the “Dashboard”.`,
    async run(agent) {
      await agent.turn(open(`${home}/wp-login.php`), look("Remember Me"));
      await agent.turn(
        fill("Username or Email Address", "admin"),
        fill("Password", password),
        click("button", "Log In"),
        confirm("Dashboard"),
      );
    },
    check: () => assert.equal(php("return count(WP_Session_Tokens::get_instance(1)->get_all());"), 1),
  },
  {
    name: "change settings",
    words: `At ${admin}/options-general.php, set “Tagline” to 每周更新 and “Week Starts On” to Sunday, and press “Save Changes”. You then see “Settings saved”.`,
    run: (agent) =>
      agent.turn(
        open(`${admin}/options-general.php`),
        fill("Tagline", "每周更新"),
        select("Week Starts On", "Sunday"),
        click("button", "Save Changes"),
        confirm("Settings saved"),
      ),
    check: () =>
      assert.deepEqual(php("return [get_option('blogdescription'), get_option('start_of_week')];"), ["每周更新", "0"]),
  },
  {
    name: "move two posts to the trash",
    words: `At ${admin}/edit.php, move “Spring sale” and “Holiday shipping” to the trash.`,
    async run(agent) {
      await agent.turn(open(`${admin}/edit.php`), look("Spring sale", "Spring sale", "Holiday shipping", "trash"));
      await agent.turn(
        tick("Select Spring sale"),
        tick("Select Holiday shipping"),
        select("Select bulk action", "Move to Trash"),
        click("button", "Apply"),
        read("2 posts moved to the Trash", "trash"),
      );
    },
    check: () =>
      assert.deepEqual(php("return array_column(get_posts(['post_status' => 'trash']), 'post_title');"), [
        "Holiday shipping",
        "Spring sale",
      ]),
  },
  {
    name: "publish a post",
    words: `At ${admin}/post-new.php, publish a post with the title “第 42 周周报” and the text “Checkout is twice as fast.”`,
    async run(agent) {
      await agent.turn(open(`${admin}/post-new.php`), look("Publish", "publish", "title"));
      await agent.turn(fill("Add title", "第 42 周周报"), press("Enter"), look("Paragraph"));
      await agent.turn(
        fill("Empty block", "Checkout is twice as fast."),
        click("button", "Publish"),
        look("Are you ready to publish?", "publish"),
      );
      await agent.turn(click("button", "Publish", { last: true }), read("Post published", "publish"));
    },
    check() {
      const { post_status, post_content } = post("第 42 周周报");
      assert.equal(post_status, "publish");
      assert.match(post_content, /<p>Checkout is twice as fast\.<\/p>/);
    },
  },
];

export const wordpress = {
  name: "WordPress",
  reset,
  signIn: tasks[0],
  tasks,
  pages: [`${home}/`, `${admin}/`, `${admin}/edit.php`, `${admin}/options-general.php`, `${admin}/post-new.php`],
};
